package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"thence/internal/files/export"
	"thence/internal/model/builtin"
	"thence/internal/nn/kernel"
)

// A build is all that a result depends on, besides the input and the flags.
type build struct {
	Version  string     `json:"version"`
	Commit   string     `json:"commit,omitempty"`
	Go       string     `json:"go"`
	Platform string     `json:"platform"`
	Kernels  string     `json:"kernels"`
	Model    buildModel `json:"model"`
}

type buildModel struct {
	Folder string `json:"folder,omitempty"`
	builtin.Identity
}

func newVersionCommand() *cobra.Command {
	var modelDir, format string
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Show the version, the model and the kernels in use",
		Example: `  thence version
  thence version --model my-model --format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if format = strings.ToLower(format); format != "text" && format != "json" {
				return wrongCall("--format is %q, but must be text or json", format)
			}
			b, err := thisBuild(modelDir)
			if err != nil {
				return err
			}
			if format == "text" {
				_, err = io.WriteString(cmd.OutOrStdout(), b.String())
				return err
			}
			out := json.NewEncoder(cmd.OutOrStdout())
			out.SetIndent("", "  ")
			return out.Encode(b)
		},
	}
	cmd.Flags().StringVarP(&format, "format", "f", "text", "text or json")
	cmd.Flags().StringVar(&modelDir, "model", "", "a model's `folder` (default: the built-in model)")
	return cmd
}

// versionTemplate makes --version print what "thence version" does. It calls a
// function so that no other command pays for the model's digest.
const versionTemplate = "{{thisBuild ``}}"

func init() { cobra.AddTemplateFunc("thisBuild", thisBuild) }

func thisBuild(modelDir string) (build, error) {
	identity, err := builtin.Identify(modelDir)
	return build{
		Version:  version(),
		Commit:   commit(),
		Go:       runtime.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Kernels:  kernel.Name(),
		Model:    buildModel{modelDir, identity},
	}, err
}

func (b build) String() string {
	return fmt.Sprintf(`thence version %s
commit   %s
built    %s for %s
kernels  %s
model    %s, %.1f MB, from %s
sha256   %s
`, b.Version, cmp.Or(b.Commit, "unknown"), b.Go, b.Platform, b.Kernels,
		export.Plain(cmp.Or(b.Model.Folder, "built-in")), float64(b.Model.Bytes)/1e6, export.Plain(b.Model.Base), b.Model.SHA256)
}

// version is the tag of the checkout that was built, or else Go's pseudo-version.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
