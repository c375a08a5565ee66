package fetch

import (
	"errors"
	"net/http"
	"net/netip"
	"runtime/debug"
	"strings"
)

var errNotLoopback = errors.New("a test may only reach a loopback address")

// transport confines every test binary to loopback, whatever its environment,
// so that no test of any package can reach a publisher by mistake.
func transport() http.RoundTripper {
	// Checksums and ranges count the bytes as they are stored.
	t := &http.Transport{DisableCompression: true, DisableKeepAlives: true}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasSuffix(info.Path, ".test") {
		return loopbackOnly{t}
	}
	t.Proxy = http.ProxyFromEnvironment
	return t
}

// loopbackOnly refuses other hosts before any look-up, in a redirect too.
type loopbackOnly struct{ next http.RoundTripper }

func (l loopbackOnly) RoundTrip(r *http.Request) (*http.Response, error) {
	if ip, err := netip.ParseAddr(r.URL.Hostname()); err != nil || !ip.IsLoopback() {
		return nil, errNotLoopback
	}
	return l.next.RoundTrip(r)
}
