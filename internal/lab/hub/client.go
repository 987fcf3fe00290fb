package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"thence/internal/lab/transfer"
)

const (
	sha1Digits   = 40
	sha256Digits = 64
	maxRedirects = 10
)

// client talks to the Hub about one model.
type client struct {
	Options
	name     string
	endpoint *url.URL
	token    string
	patience time.Duration // the longest silence to wait through
}

func newClient(name string, opts Options) (*client, error) {
	endpoint, err := url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil || endpoint.Host == "" {
		return nil, errors.New("HF_ENDPOINT is not an address such as https://huggingface.co")
	}
	c := &client{Options: opts, name: name, endpoint: endpoint, patience: time.Minute}
	c.token = token()
	if d, err := time.ParseDuration(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT") + "s"); err == nil && d > 0 {
		c.patience = d
	}
	return c, nil
}

// remoteFile is what the Hub says about a file.
type remoteFile struct {
	name   string
	commit string
	hash   string // SHA-256 for large files, else Git's SHA-1 of the blob
	size   int64
}

// describe asks the Hub itself, not the store that it redirects to: the
// store's ETag is no hash of the content.
func (c *client) describe(ctx context.Context, file string) (remoteFile, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.patience, c.silence())
	defer cancel()
	resp, err := c.request(ctx, http.MethodHead, file, 0, func(req *http.Request) bool {
		return req.Response.Header.Get("X-Linked-Size") == ""
	})
	if err != nil {
		return remoteFile{}, err
	}
	_ = resp.Body.Close()
	etag := cmp.Or(firstHeader(resp, "X-Linked-Etag"), resp.Header.Get("ETag"))
	f := remoteFile{
		name:   file,
		commit: firstHeader(resp, "X-Repo-Commit"),
		hash:   strings.Trim(strings.TrimPrefix(etag, "W/"), `"`),
	}
	f.size, err = strconv.ParseInt(cmp.Or(resp.Header.Get("X-Linked-Size"), resp.Header.Get("Content-Length")), 10, 64)
	// The commit and the hash become file names, so nothing else may pass.
	isHash := isHex(f.hash, sha1Digits) || isHex(f.hash, sha256Digits)
	if err != nil || !isHash || !isHex(f.commit, sha1Digits) {
		return remoteFile{}, fmt.Errorf("%s did not give a commit, hash and size as a Hugging Face hub does", c.endpoint.Host)
	}
	return f, nil
}

// firstHeader returns a header's earliest value along a chain of redirects.
func firstHeader(resp *http.Response, key string) (value string) {
	for ; resp != nil; resp = resp.Request.Response {
		value = cmp.Or(resp.Header.Get(key), value)
	}
	return value
}

// request asks for a file from a byte on. It always names the main branch, since a mirror may serve no other.
func (c *client) request(ctx context.Context, method, file string, from int64, follow func(*http.Request) bool) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.endpoint.JoinPath(c.name, "resolve", "main", file).String(), nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "thence")
	req.Header.Set("Accept-Encoding", "identity") // Compression would hide the size.
	if from > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	web := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) >= maxRedirects {
			return errors.New("too many redirects")
		}
		if !follow(next) {
			return http.ErrUseLastResponse
		}
		// net/http alone would pass the token to subdomains and other ports.
		if next.URL.Scheme != c.endpoint.Scheme || next.URL.Host != c.endpoint.Host {
			next.Header.Del("Authorization")
		}
		return nil
	}}
	resp, err := web.Do(req)
	if err != nil {
		// The outer error only adds the address, which may be long and signed.
		return nil, fmt.Errorf("cannot download from %s: %w", c.endpoint.Host, cmp.Or(errors.Unwrap(err), err))
	}
	if resp.StatusCode >= http.StatusBadRequest {
		_ = resp.Body.Close()
		return nil, c.refusal(resp)
	}
	return resp, nil
}

var errNotFound = errors.New("check the model's name or path, and that it has this file")

func (c *client) refusal(resp *http.Response) error {
	answer := c.endpoint.Host + " answered " + resp.Status
	switch resp.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("%s: check the model's name or path; a private or gated model needs HF_TOKEN or 'hf auth login'", answer)
	case http.StatusNotFound:
		return fmt.Errorf("%s: %w", answer, errNotFound)
	}
	return transfer.Refusal(resp, errors.New(answer))
}

func (c *client) silence() error {
	return fmt.Errorf("no answer for %v (HF_HUB_DOWNLOAD_TIMEOUT sets the limit in seconds)", c.patience)
}

func isHex(s string, digits int) bool {
	return len(s) == digits && strings.Trim(s, "0123456789abcdef") == ""
}
