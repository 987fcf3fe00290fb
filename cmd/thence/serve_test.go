package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"thence/internal/files/export"
)

// A served is a "thence serve" on a free port of loopback.
type served struct {
	t   *testing.T
	cmd *exec.Cmd
	url string
	log bytes.Buffer // to be read once it has ended
}

func startServe(t *testing.T, args ...string) *served {
	t.Helper()
	s := &served{t: t, cmd: exec.CommandContext(t.Context(), "thence", append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)}
	s.cmd.Stderr = &s.log
	stdout, err := s.cmd.StdoutPipe()
	s.must(err)
	s.must(s.cmd.Start())
	t.Cleanup(func() { _ = s.cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	s.must(err)
	s.url = strings.TrimSpace(strings.TrimPrefix(line, "Thence is serving at "))
	return s
}

func (s *served) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// call posts body or, if it is empty, gets path.
func (s *served) call(path, body, token string) (status int, answer string) {
	s.t.Helper()
	request, err := http.NewRequest(map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""], s.url+path, strings.NewReader(body))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	data, err := io.ReadAll(response.Body)
	s.must(err)
	s.must(response.Body.Close())
	return response.StatusCode, string(data)
}

func (s *served) awaitMetric(line string) {
	s.t.Helper()
	for range 6000 {
		if _, metrics := s.call("/metrics", "", ""); strings.Contains(metrics, line+"\n") {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	s.t.Fatalf("never: %s", line)
}

// begin sends a record, and leaves the answer on the connection.
func (s *served) begin(record string) net.Conn {
	s.t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	s.must(err)
	_, err = fmt.Fprintf(conn, "POST /v1/timeline HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(record), record)
	s.must(err)
	return conn
}

func recordOfSentences(n int) string {
	return `{"text": "` + strings.Repeat("Police arrested the manager after the depot burned on Monday. ", n) + `"}`
}

func TestServeAnswersAsTheCommandLineDoes(t *testing.T) {
	const text = `"text": "\ufeff🔥 Zoë’s depot burned in July.\r\nPolice arrested him on Wednesday <after> he fled.", "questions": ["What happened before police arrested him?", "When did it burn?"]`
	const dated = `{"id": "a1", "date": "12 Sep 2024", ` + text + `}`
	type call struct{ command, format, record string }
	calls := []call{
		{"timeline", "", `{` + text + `}`},
		{"timeline", "", `{"id": 7, "explain": true, "events": [{"start": 15, "end": 21}, {"start": 39, "end": 47}], ` + text + `}`},
		{"timeline", "", `{"date": "2024-09-12", "pins": [{"event": {"quote": "fled"}, "date": "2023"}, {"remove": {"start": 15, "end": 21}}], ` + text + `}`},
		{"timeline", "", `{"text": "Die Polizei hat den Mann nach dem Brand mit der Hilfe von Zeugen verhaftet."}`},
		{"timeline", "", `{"text": ""}`},
		{"ask", "", `{"pins": [{"from": {"quote": "arrested"}, "to": {"quote": "fled"}, "type": "before"}], ` + text + `}`},
	}
	for _, format := range export.Formats() {
		calls = append(calls, call{"timeline", format, dated})
	}
	for _, format := range export.AnswerFormats() {
		calls = append(calls, call{"ask", format, dated})
	}
	s := startServe(t)
	for _, c := range calls {
		path, format := "/v1/"+c.command, "json"
		if c.format != "" {
			path, format = path+"?format="+c.format, c.format
		}
		cmd := exec.Command("thence", c.command, "--format", format)
		cmd.Stdin = strings.NewReader(c.record + "\n")
		want, err := cmd.Output()
		if status, got := s.call(path, c.record, ""); err != nil || status != http.StatusOK || got != string(want) {
			t.Errorf("%s of %s: got %d\n%s\nwant (%v)\n%s", path, c.record, status, got, err, want)
		}
	}
	contradiction := `{"pins": [{"from": {"quote": "burned"}, "to": {"quote": "fled"}, "type": "before"}, {"from": {"quote": "fled"}, "to": {"quote": "burned"}, "type": "before"}], ` + text + `}`
	if status, got := s.call("/v1/timeline", contradiction, ""); status != http.StatusUnprocessableEntity || !strings.Contains(got, "pin") {
		t.Errorf("got %d %s", status, got)
	}
}

func TestServeStopsTheModelWhenTheClientLeaves(t *testing.T) {
	s := startServe(t)
	conn := s.begin(recordOfSentences(5000))
	s.awaitMetric(`thence_working_requests{lane="long"} 1`)
	s.must(conn.Close())
	s.awaitMetric(`thence_http_requests_total{code="499",route="/v1/timeline"} 1`)
	s.awaitMetric(`thence_analysed_bytes_total 0`)
}

func TestServeFinishesItsWorkAfterASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a signal cannot be sent")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		s := startServe(t, "--log-format", "json", "--allow-host", "thence.example")
		// The server asks for the body once the request is under way.
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		s.must(err)
		record, answers := recordOfSentences(2), bufio.NewReader(conn)
		_, err = fmt.Fprintf(conn, "POST /v1/timeline HTTP/1.1\r\nHost: thence.example\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(record))
		s.must(err)
		_, err = http.ReadResponse(answers, nil)
		s.must(err)
		s.must(s.cmd.Process.Signal(signal))
		_, err = io.WriteString(conn, record)
		s.must(err)
		response, err := http.ReadResponse(answers, nil)
		s.must(err)
		s.must(conn.Close())
		s.must(s.cmd.Wait())
		if log := s.log.String(); response.StatusCode != http.StatusOK || !strings.Contains(log, `"msg":"stopping"`) || !strings.Contains(log, `"level":"WARN","msg":"anyone`) {
			t.Errorf("%v: got %s and the log %s", signal, response.Status, log)
		}
	}
}

func TestServeTakesItsTokenFromAFlagAFileOrTheEnvironment(t *testing.T) {
	t.Setenv(tokenVariable, "from-environment")
	file := filepath.Join(t.TempDir(), "token.txt")
	if err := os.WriteFile(file, []byte("\ufefffrom-file\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ways := map[string][]string{"from-environment": nil, "from-file": {"--token-file", file}, "from-flag": {"--token", "from-flag"}}
	for right, args := range ways {
		s := startServe(t, args...)
		for token := range ways {
			if status, _ := s.call("/metrics", "", token); (status == http.StatusOK) != (token == right) {
				t.Errorf("%v: got %d for %s", args, status, token)
			}
		}
	}
}

func TestServeSaysWhyItCannotStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	for _, c := range []struct {
		flag   string
		status int
		words  string
	}{
		{"--quiet", exitFailure, taken.Addr().String() + " is in use by another program"},
		{"--model=missing", exitFailure, "missing"},
		{"--token-file=missing", exitFailure, "--token-file"},
		{"--token-file=" + os.DevNull, exitWrongCall, "one word"},
		{"--token=", exitWrongCall, "one word"},
		{"--addr=8080", exitWrongCall, "a host and a port"},
		{"--addr=127.0.0.1:80800", exitWrongCall, "a host and a port"},
		{"--allow-host=https://thence.example/", exitWrongCall, "takes a name"},
		{"--queue=-1", exitWrongCall, "--queue"},
		{"--timeout=0", exitWrongCall, "--timeout"},
		{"--log-format=xml", exitWrongCall, "text or json"},
	} {
		cmd := exec.CommandContext(t.Context(), "thence", "serve", "--addr", taken.Addr().String(), c.flag)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != c.status || !strings.Contains(string(out), c.words) {
			t.Errorf("%s: got status %d and %s", c.flag, cmd.ProcessState.ExitCode(), out)
		}
	}
}
