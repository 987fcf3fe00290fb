package transfer

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const maxTries = 6

// A passing error is one that another try may not meet.
type passing struct {
	error
	wait *backoff.RetryAfterError // if the server named one
}

func (p passing) Unwrap() []error {
	if p.wait == nil {
		return []error{p.error}
	}
	return []error{p.error, p.wait}
}

// Passing marks err as worth another try.
func Passing(err error) error { return passing{error: err} }

// resetSeconds finds the wait in a RateLimit header, such as `"api";r=0;t=55`.
var resetSeconds = regexp.MustCompile(`;\s*t=(\d+)`)

// Refusal returns err, marked as worth another try if the server is only busy.
func Refusal(resp *http.Response, err error) error {
	switch resp.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
	default:
		return err
	}
	seconds := resp.Header.Get("Retry-After")
	if reset := resetSeconds.FindStringSubmatch(resp.Header.Get("RateLimit")); seconds == "" && reset != nil {
		seconds = reset[1]
	}
	if wait, bad := time.ParseDuration(seconds + "s"); bad == nil && wait >= 0 {
		return passing{err, &backoff.RetryAfterError{Duration: wait}}
	}
	return Passing(err)
}

// Retry calls try again after an error that is marked as passing: up to six
// times in all, within a quarter of an hour.
func Retry(ctx context.Context, try func() error) error {
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := try()
		if _, again := errors.AsType[passing](err); !again {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithMaxTries(maxTries))
	return err
}
