package server

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestHostAndOrigin(t *testing.T) {
	local := newRig(t)
	proxied := newRig(t, func(c *Config) { c.Hosts = []string{"thence.example"} })
	exposed := newRig(t, func(c *Config) { c.Exposed = true })
	for _, c := range []struct {
		r            *rig
		host, origin string
		allowed      bool
	}{
		{local, "127.0.0.1:8080", "", true},
		{local, "[::1]:8080", "http://[::1]:8080", true},
		{local, "LocalHost.", "", true},
		{local, "localhost:8080", "http://localhost:8080", true},
		{local, "other.example:8080", "http://other.example:8080", false},
		{local, "localhost.other.example", "", false},
		{local, "127.0.0.1.other.example", "", false},
		{local, "192.0.2.1", "", false},
		{local, "localhost:8080", "http://other.example", false},
		{local, "localhost:8080", "http://localhost:3000", false},
		{local, "localhost:8080", "null", false},
		{proxied, "Thence.Example", "https://thence.example", true},
		{proxied, "127.0.0.1:8080", "https://thence.example", true},
		{proxied, "thence.example", "https://sub.thence.example", false},
		{proxied, "sub.thence.example", "", false},
		{exposed, "192.0.2.1:8080", "http://192.0.2.1:8080", true},
		{exposed, "192.0.2.1:8080", "http://192.0.2.2:8080", false},
		{exposed, "other.example", "", false},
	} {
		want := map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[c.allowed]
		for line, body := range map[string]string{"POST /v1/timeline": textRecord("a"), "GET /": "", "GET /metrics": ""} {
			if got := c.r.call(line, body, "Host", c.host, "Origin", c.origin); got.status != want {
				t.Errorf("%s with Host %q and Origin %q: got %d (%v), want %d", line, c.host, c.origin, got.status, got.err, want)
			}
		}
	}
}

func TestToken(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Token = "s3cret" })
	const record = `{"text": "a", "questions": ["When?"]}`
	for _, line := range []string{"POST /v1/timeline", "POST /v1/ask", "POST /v1/read", "GET /metrics"} {
		for _, wrong := range []string{"", "Bearer", "Bearer s3cre", "Bearer s3crett", "Bearer S3CRET", "Basic s3cret", "s3cret"} {
			got := r.call(line, record, "Authorization", wrong)
			if r.want(got, http.StatusUnauthorized, "Bearer"); got.header.Get("WWW-Authenticate") == "" {
				t.Errorf("%s: no challenge", line)
			}
		}
		r.want(r.call(line, record, "Authorization", "bearer s3cret"), http.StatusOK, "")
	}
	// The page must load before it can ask for the token.
	for _, line := range []string{"GET /", "GET /healthz", "GET /openapi.json"} {
		r.want(r.call(line, ""), http.StatusOK, "")
	}
	for path, item := range r.description.Paths {
		if item.Post != nil {
			r.want(r.call("POST "+path, record), http.StatusUnauthorized, "")
		}
	}
}

func TestLogsAndMetricsHoldNothingThatAClientSent(t *testing.T) {
	const secret = "Zanzibar"
	r := newRig(t, func(c *Config) { c.Token = secret })
	call := func(line, body string, headers ...string) result {
		return r.call(line, body, append([]string{"Authorization", "Bearer " + secret, "User-Agent", secret}, headers...)...)
	}
	// These answers do quote the client.
	r.want(call("POST /v1/timeline", `{"id": "Zanzibar", "text": "Zanzibar"}`), http.StatusOK, secret)
	r.want(call("POST /v1/timeline", textRecord("fail Zanzibar")), http.StatusUnprocessableEntity, secret)
	r.want(call("POST /v1/timeline", `{"text": "a", "date": "Zanzibar"}`), http.StatusBadRequest, secret)
	r.want(call("POST /v1/timeline", `{"text": "a", "pins": [{"add": {"quote": "Zanzibar"}}]}`), http.StatusBadRequest, secret)
	r.want(call("POST /v1/timeline?format=Zanzibar", "{}"), http.StatusBadRequest, "anzibar")
	r.want(call("POST /v1/read?name=Zanzibar.pptx", "a"), http.StatusUnprocessableEntity, secret)
	r.want(call("GET /healthz", "", "Host", secret), http.StatusForbidden, "anzibar")
	r.want(call("GET /healthz", "", "Origin", "http://"+secret), http.StatusForbidden, secret)

	r.want(call("POST /v1/timeline", textRecord("panic Zanzibar")), http.StatusInternalServerError, "")
	r.want(call("POST /v1/ask", `{"text": "a", "questions": ["Zanzibar?"]}`), http.StatusOK, "")
	r.want(call("POST /Zanzibar", ""), http.StatusNotFound, "")
	r.want(call("POST /Zanzibar//..", ""), http.StatusMethodNotAllowed, "")
	r.want(call("Zanzibar /healthz", ""), http.StatusMethodNotAllowed, "")
	r.want(call("POST /v1/timeline", "{}", "Authorization", "Bearer Zanzibar2"), http.StatusUnauthorized, "")
	call("CONNECT /Zanzibar", "")
	answerOn(r.begin("Content-Length: Zanzibar", ""))

	metrics := call("GET /metrics", "").body
	r.must(r.stop())
	for _, seen := range []string{r.log.String(), metrics} {
		if strings.Contains(strings.ToLower(seen), "anzibar") || !strings.Contains(seen, "/v1/timeline") {
			t.Errorf("got %s", seen)
		}
	}
	for _, label := range regexp.MustCompile(`route="(.*?)"`).FindAllStringSubmatch(metrics, -1) {
		if route := label[1]; route != "other" && r.description.Paths[route] == nil {
			t.Errorf("the label %q is no route", route)
		}
	}
}
