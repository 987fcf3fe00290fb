//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func records(from, to int) string {
	var lines strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&lines, `{"id": %d, "text": "The depot burned."}`+"\n", i)
	}
	return lines.String()
}

// startTimeline starts the command, to be fed through the returned pipe.
func startTimeline(t *testing.T, stdout io.Writer, args ...string) (*exec.Cmd, io.WriteCloser, *bytes.Buffer) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "thence", append([]string{"timeline"}, args...)...)
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	stdin, err := cmd.StdinPipe()
	succeed(t, err)
	succeed(t, cmd.Start())
	return cmd, stdin, &stderr
}

func feed(t *testing.T, w io.Writer, text string) {
	t.Helper()
	_, err := io.WriteString(w, text)
	succeed(t, err)
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func awaitLines(t *testing.T, path string, n int) {
	t.Helper()
	for range 3000 {
		if data, _ := os.ReadFile(path); bytes.Count(data, []byte("\n")) >= n {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatalf("%s did not reach %d lines", path, n)
}

func TestResumeAfterASignal(t *testing.T) {
	whole := exec.Command("thence", "timeline", "--format", "jsonl")
	whole.Stdin = strings.NewReader(records(0, 4))
	want, err := whole.Output()
	succeed(t, err)

	for _, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT} {
		t.Chdir(t.TempDir())
		cmd, stdin, stderr := startTimeline(t, nil, "--out", "out.jsonl")
		feed(t, stdin, records(0, 2))
		awaitLines(t, "out.jsonl.partial", 3)
		succeed(t, cmd.Process.Signal(signal))
		if err := cmd.Wait(); err == nil || signal != syscall.SIGKILL && !strings.Contains(stderr.String(), "interrupted; the work so far is kept") {
			t.Errorf("%v: got %v, %q", signal, err, stderr)
		}
		if _, err := os.Stat("out.jsonl"); err == nil {
			t.Errorf("%v: a half-written output exists", signal)
		}

		cmd, stdin, stderr = startTimeline(t, nil, "--out", "out.jsonl", "--resume")
		feed(t, stdin, records(0, 4))
		succeed(t, stdin.Close())
		succeed(t, cmd.Wait())
		if got, _ := os.ReadFile("out.jsonl"); !bytes.Equal(got, want) || !strings.Contains(stderr.String(), "resumed after 2 documents") {
			t.Errorf("%v: got %s\nand %q, want %s", signal, got, stderr, want)
		}
	}
}

func TestEachRecordIsAnsweredAndAClosedPipeIsNoFailure(t *testing.T) {
	answers, stdout, err := os.Pipe()
	succeed(t, err)
	cmd, stdin, stderr := startTimeline(t, stdout, "--format", "jsonl", "--quiet")
	succeed(t, stdout.Close())
	feed(t, stdin, records(7, 8))
	if line, err := bufio.NewReader(answers).ReadString('\n'); err != nil || !strings.Contains(line, `"id":7,`) {
		t.Errorf("got %q, %v", line, err)
	}
	succeed(t, answers.Close())
	feed(t, stdin, records(8, 9))
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("got %v, %q", err, stderr)
	}
}
