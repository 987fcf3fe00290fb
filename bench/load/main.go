// Load measures "thence serve" on loopback, and prints a Markdown table:
//
//	go run ./bench/load
//
// It finds the server's capacity, offers ten times that, and then times short
// texts beside long ones. It fails unless every answer is either a 429 or the
// very bytes that the command line prints.
//
// The capacity is what twice as many clients as cores get in a phase, each
// waiting for its answer. The overload is sent at an even rate for two phases,
// whatever comes back, with no retries. Texts are joined from the narratives.
// Rates count until the last answer, and times are those of right answers.
// Memory is the server's resident size, read from /metrics ten times a second.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"time"
)

const overload = 10

func main() {
	program := flag.String("thence", "", "the `program` to run (default: build it from this module)")
	url := flag.String("url", "", "a server of that program, already running on loopback (default: start one)")
	phase := flag.Duration("phase", 10*time.Second, "how long each phase offers requests")
	longWords := flag.Int("long", 20_000, "the `words` in a long text")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *program, *url, *phase, *longWords)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, program, url string, phase time.Duration, longWords int) error {
	if program == "" {
		dir, err := os.MkdirTemp("", "thence-load")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		program = filepath.Join(dir, "thence.exe") // Windows needs the extension, and no other system minds it.
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", program, "thence/cmd/thence").CombinedOutput(); err != nil {
			return fmt.Errorf("go build: %w\n%s", err, out)
		}
	}
	short, long, err := prepare(ctx, program, longWords)
	if err != nil {
		return err
	}
	if url == "" {
		var stop func()
		if url, stop, err = start(ctx, program); err != nil {
			return err
		}
		defer stop()
	}
	c := newClient(url)
	if result := c.send(ctx, short[0]); result.fault != nil {
		return result.fault
	}

	clients := 2 * runtime.GOMAXPROCS(0)
	alone := c.measure(ctx, "short texts, 1 client", c.inTurn(short, 1, phase/2))
	full := c.measure(ctx, fmt.Sprintf("short texts, %d clients: the capacity", clients), c.inTurn(short, clients, phase))
	over := c.measure(ctx, fmt.Sprintf("short texts, %d times the capacity", overload), c.atRate(short, overload*full.throughput(), 2*phase))
	longs := make(chan tally)
	go func() { longs <- c.measure(ctx, "those long texts", c.inTurn(long, 1, phase)) }()
	beside := c.measure(ctx, "short texts, 1 client, beside long texts", c.inTurn(short, 1, phase))
	tallies := []tally{alone, full, over, beside, <-longs}
	if ctx.Err() != nil {
		return ctx.Err()
	}

	printTable(os.Stdout, tallies)
	fmt.Printf("\nA short text has %d words on average, and a long one %d. The server and the clients shared %d cores (%s/%s).\n",
		meanWords(short), meanWords(long), runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH)
	return verdict(tallies)
}
