package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"thence"
	"thence/document"
	"thence/internal/files/ingest"
	"thence/internal/serve/server"
)

const tokenVariable = "THENCE_TOKEN"

type serveFlags struct {
	config                     server.Config
	analysis                   analysisFlags
	addr, tokenFile, logFormat string
	quiet                      bool
}

func newServeCommand() *cobra.Command {
	var s serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web page and the HTTP API",
		Long: `Serve the web page and the HTTP API, until Ctrl-C.

POST /v1/timeline and /v1/ask take one JSON record, and /openapi.json describes
every route. Only this machine can connect, unless --addr says otherwise. If
$` + tokenVariable + ` or a flag gives a token, clients must send it as a bearer token.`,
		Example: `  thence serve
  curl http://127.0.0.1:8080/v1/timeline -d '{"text": "He left on Monday.", "date": "2024-09-12"}'
  thence serve --addr :8080 --token-file token.txt --allow-host thence.example.org`,
		Args: cobra.NoArgs,
		RunE: s.run,
	}
	c := &s.config
	c.Input.Limits = ingest.DefaultLimits()
	c.Input.Limits.Text, c.Input.Limits.File, c.MaxBody = 1e6, 20e6, 20e6

	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&s.addr, "addr", "127.0.0.1:8080", "the `host:port` to listen on; port 0 is any free one")
	flags.StringSliceVar(&c.Hosts, "allow-host", nil, "a `name` by which clients know the server, as behind a proxy; may be repeated")
	flags.StringVar(&s.tokenFile, "token-file", "", "a `file` that holds the bearer token")
	flags.StringVar(&c.Token, "token", "", "the bearer `token` itself, which other users of this machine can then see")
	flags.IntVarP(&c.Workers, "jobs", "j", 0, "how many texts of each kind, short and long, to work on at once (default: one for each core)")
	flags.IntVar(&c.Queue, "queue", 32, "how many short texts may wait, before the next gets 429")
	flags.DurationVar(&c.Timeout, "timeout", 5*time.Minute, "the longest that a request may wait and work")
	flags.DurationVar(&c.Grace, "grace", 25*time.Second, "how long requests under way may go on after Ctrl-C or SIGTERM")
	flags.StringVar(&s.logFormat, "log-format", "text", "the log's `format`: text or json")
	flags.BoolVar(&s.quiet, "quiet", false, "log only warnings and errors")
	flags.StringVar((*string)(&c.Input.DateOrder), "date-order", "", "the `order` of a date such as 01/02/2024: dmy or mdy")
	flags.Var(&c.MaxBody, "max-body-size", "the largest request")
	addLimitFlags(cmd, &c.Input.Limits)
	s.analysis.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("token", "token-file")
	return cmd
}

func (s *serveFlags) run(cmd *cobra.Command, _ []string) (err error) {
	c := &s.config
	if err := cmp.Or(s.check(), checkInputFlags(&c.Input), s.analysis.check()); err != nil {
		return err
	}
	if c.Token, err = s.token(cmd); err != nil {
		return err
	}
	c.Version, c.Log = version(), s.newLog(cmd)
	proxied := len(c.Hosts) > 0
	if err := s.loadModel(); err != nil {
		return err
	}

	listener, err := net.Listen("tcp", s.addr)
	if err != nil {
		return listenError(s.addr, err)
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	c.Exposed = !bound.Addr().IsLoopback()
	if (c.Exposed || proxied) && c.Token == "" {
		c.Log.Warn("anyone who can reach the server can use it: give a token with $" + tokenVariable + " or --token-file")
	}
	if host := server.Hostname(s.addr); host != "" && host != "localhost" && net.ParseIP(host) == nil {
		c.Hosts = append(c.Hosts, host)
	}
	if bound.Addr().IsUnspecified() {
		bound = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), bound.Port())
	}
	// The server is of use even if no one reads this.
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), "Thence is serving at http://%s\n", net.TCPAddrFromAddrPort(bound))
	return server.New(*c).Serve(cmd.Context(), listener)
}

func (s *serveFlags) loadModel() error {
	model, err := thence.Load(s.analysis.model)
	if err != nil {
		return err
	}
	order := s.config.Input.DateOrder
	s.config.Analyse = func(ctx context.Context, doc ingest.Document) (*document.Document, error) {
		return model.Analyze(ctx, s.analysis.input(ctx, doc, order))
	}
	s.config.AskMerged = model.AnswerMerged
	const rememberedText = 500_000 // bytes: a case of about 80,000 words
	remembering := model.Remembering(rememberedText)
	s.config.Correct = func(ctx context.Context, doc ingest.Document) (*document.Document, error) {
		return remembering.Analyze(ctx, s.analysis.input(ctx, doc, order))
	}
	s.config.Ask = func(ctx context.Context, doc ingest.Document, questions []string) (*document.Document, error) {
		return model.Ask(ctx, s.analysis.input(ctx, doc, order), questions...)
	}
	return nil
}

// check validates the flags, and spells their values as the server wants.
func (s *serveFlags) check() error {
	c := &s.config
	_, port, err := net.SplitHostPort(s.addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	switch {
	case err != nil:
		return wrongCall("--addr must be a host and a port, such as 127.0.0.1:8080, not %q", s.addr)
	case c.Workers < 0 || c.Workers > 4096:
		return wrongCall("--jobs must be from 1 to 4096, or 0 for one for each core")
	case c.Queue < 0 || c.Queue > 4096:
		return wrongCall("--queue must be from 0 to 4096")
	case c.Timeout <= 0 || c.Grace < 0:
		return wrongCall("--timeout must be more than zero, and --grace no less")
	case s.logFormat != "text" && s.logFormat != "json":
		return wrongCall("--log-format must be text or json, not %q", s.logFormat)
	}
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	for i, host := range c.Hosts {
		if c.Hosts[i] = server.Hostname(strings.TrimSpace(host)); c.Hosts[i] == "" || strings.ContainsAny(host, "/*") {
			return wrongCall("--allow-host takes a name, such as thence.example.org, not %q", host)
		}
	}
	return nil
}

// token returns the token, if any. One that is asked for but empty is an error,
// since the server would otherwise be open by mistake.
func (s *serveFlags) token(cmd *cobra.Command) (string, error) {
	token, from := os.Getenv(tokenVariable), "$"+tokenVariable
	switch {
	case cmd.Flags().Changed("token"):
		token, from = s.config.Token, "--token"
	case cmd.Flags().Changed("token-file"):
		data, err := os.ReadFile(s.tokenFile)
		if err != nil {
			return "", fmt.Errorf("--token-file: %w", err)
		}
		token, from = strings.TrimPrefix(string(data), "\ufeff"), s.tokenFile
	case token == "":
		return "", nil
	}
	token = strings.TrimSpace(token)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", wrongCall("%s: the token must be one word of ASCII letters, digits and punctuation", from)
	}
	return token, nil
}

func (s *serveFlags) newLog(cmd *cobra.Command) *slog.Logger {
	opts := &slog.HandlerOptions{}
	if s.quiet {
		opts.Level = slog.LevelWarn
	}
	if s.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), opts))
	}
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), opts))
}

func listenError(addr string, err error) error {
	const inUseOnWindows = syscall.Errno(10048) // WSAEADDRINUSE
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return fmt.Errorf("%s is in use by another program: stop that, or choose another port with --addr", addr)
	}
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		err = opErr.Err
	}
	return fmt.Errorf("cannot listen on %s: %w", addr, err)
}
