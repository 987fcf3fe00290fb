package main

import (
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"thence"
	"thence/internal/serve/mcp"
)

func newMCPCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "mcp DIR...",
		Short: "Let an assistant make chronologies of the files in some folders",
		Long: `Let an assistant make chronologies of the files in some folders.

Speaks the Model Context Protocol on standard input and output, so it is for the
assistant's program to start. It reads no file outside the folders, and changes none.`,
		Example: `  thence mcp /home/ann/case-file

  # The same, in the assistant's settings:
  {"mcpServers": {"thence": {"command": "thence", "args": ["mcp", "/home/ann/case-file"]}}}`,
		RunE: func(cmd *cobra.Command, folders []string) error {
			if len(folders) == 0 {
				return wrongCall("name the folders that the assistant may read")
			}
			model, err := thence.Load(folder)
			if err != nil {
				return err
			}
			server, err := mcp.New(cmd.Context(), model, version(), folders)
			if err != nil {
				return err
			}
			return server.Run(cmd.Context(), &sdk.StdioTransport{})
		},
	}
	cmd.Flags().StringVar(&folder, "model", "", "a model's `folder` (default: the built-in model)")
	return cmd
}
