package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// checkSite keeps other sites' pages, open in the user's browser, from using the
// server. Such a page either shows its Origin, or has pointed its own name at
// our address and shows that as the Host.
func (s *Server) checkSite(r *http.Request) error {
	if host := Hostname(r.Host); !s.isOwnHost(host) {
		return newProblem(http.StatusForbidden, "the server does not answer to the name %.255q (allow it with --allow-host)", host)
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	// A proxy may have put our own address in place of the Host.
	if u, err := url.Parse(origin); err == nil && u.Host != "" && (strings.EqualFold(u.Host, r.Host) || slices.Contains(s.config.Hosts, Hostname(u.Host))) {
		return nil
	}
	return newProblem(http.StatusForbidden, "pages from %.255q may not use the server (if that is its own name, allow it with --allow-host)", origin)
}

func (s *Server) isOwnHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil && (ip.IsLoopback() || ip.IsUnspecified() || s.config.Exposed) {
		return true
	}
	// Health checkers that speak HTTP/1.0 send no Host. Browsers always do.
	return host == "" || host == "localhost" || slices.Contains(s.config.Hosts, host)
}

// Hostname spells a host, with or without a port, as Config.Hosts needs it.
func Hostname(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.String()
	}
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// withToken lets only those who have the token reach next.
func (s *Server) withToken(next http.HandlerFunc) http.HandlerFunc {
	if s.config.Token == "" {
		return next
	}
	// Hashes have one length, so the time taken does not tell the token's.
	want := sha256.Sum256([]byte(s.config.Token))
	return func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		got := sha256.Sum256([]byte(strings.TrimSpace(token)))
		if subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer") {
			next(w, r)
			return
		}
		p := newProblem(http.StatusUnauthorized, `the token is missing or wrong: send it as "Authorization: Bearer TOKEN"`)
		p.header = http.Header{"Www-Authenticate": {`Bearer realm="thence"`}}
		s.refuse(w, r, p)
	}
}
