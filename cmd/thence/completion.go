package main

import (
	"github.com/spf13/cobra"

	"thence"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
	"thence/internal/lab/corpus"
	"thence/internal/read/timex"
)

// addCompletion adds cobra's own commands, with examples, and teaches the
// shell the values of flags. The other commands must be there already.
func addCompletion(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	completeFlags(root)

	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  thence help timeline"
		case "completion":
			// Only a command that runs has its arguments checked.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			cmd.Example = completionExamples["bash"]
			for _, shell := range cmd.Commands() {
				shell.Example = completionExamples[shell.Name()]
			}
		}
	}
}

var completionExamples = map[string]string{
	"bash":       "  source <(thence completion bash)",
	"zsh":        "  source <(thence completion zsh)",
	"fish":       "  thence completion fish | source",
	"powershell": "  thence completion powershell | Out-String | Invoke-Expression",
}

// completeFlags goes by the names of flags, which mean the same in every command.
func completeFlags(cmd *cobra.Command) {
	oneOf := func(values ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	}
	folder := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	for name, complete := range map[string]cobra.CompletionFunc{
		"format":       oneOf(outputFormats(cmd)...),
		"input-format": oneOf(ingest.Formats()...),
		"date":         oneOf("today"),
		"date-order":   oneOf(string(timex.DayFirst), string(timex.MonthFirst)),
		"style":        oneOf(string(thence.News), string(thence.Narrative)),
		"corpus":       oneOf(scorableCorpora()...),
		"split":        oneOf(corpus.Dev, corpus.Test),
		"protocol":     oneOf(corpus.ProtocolMulCo),
		"log-format":   oneOf("text", "json"),
		"pins":         cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
		"model":        folder,
		"compare":      folder,
		"data":         folder,
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, complete) // It fails if cmd has no such flag, or completes it itself.
	}
	for _, sub := range cmd.Commands() {
		completeFlags(sub)
	}
}

func outputFormats(cmd *cobra.Command) []string {
	switch cmd.Name() {
	case "timeline":
		return export.Formats()
	case "ask":
		return export.AnswerFormats()
	}
	return []string{"text", "json"}
}
