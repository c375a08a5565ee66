package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func payload() []byte {
	var b []byte
	for i := range 2000 {
		b = fmt.Appendf(b, "%04d\n", i)
	}
	return b
}

func sumOf(b []byte) Checksum { return Checksum(fmt.Sprintf("%x", sha256.Sum256(b))) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want %q", err, part)
		}
	}
}

// server answers each request with the next handler, and repeats the last.
type server struct {
	url    string
	mu     sync.Mutex
	ranges []string
}

func serve(t *testing.T, handlers ...http.HandlerFunc) *server {
	s := new(server)
	listening := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		handle := handlers[min(len(s.ranges), len(handlers)-1)]
		s.ranges = append(s.ranges, r.Header.Get("Range"))
		s.mu.Unlock()
		handle(w, r)
	}))
	t.Cleanup(listening.Close)
	s.url = listening.URL
	return s
}

func (s *server) wantRanges(t *testing.T, want ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.ranges, want) {
		t.Errorf("the requests asked for %q, want %q", s.ranges, want)
	}
}

func good(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(payload()))
}

func sends(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func answers(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// cutAfter promises all that is asked for, and sends n bytes of it.
func cutAfter(n int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		whole := httptest.NewRecorder()
		good(whole, r)
		w.Header().Set("Content-Range", whole.Header().Get("Content-Range"))
		w.Header().Set("Content-Length", strconv.Itoa(whole.Body.Len()))
		w.WriteHeader(whole.Code)
		fmt.Fprintf(w, "%s", whole.Body.Next(n))
		w.(http.Flusher).Flush()
	}
}

type attempt struct {
	*Client
	Request
	log []string
}

func newAttempt(t *testing.T, servers ...*server) *attempt {
	c, err := NewClient("")
	must(t, err)
	c.backoff = time.Millisecond
	a := &attempt{Client: c}
	a.Request = Request{
		File: File{Name: "f.bin", Size: 10_000, Limit: 20_000, Sum: sumOf(payload())},
		Path: filepath.Join(t.TempDir(), "f.part"), Accept: func() error { return nil },
		Log: func(line string) { a.log = append(a.log, line) },
	}
	for _, s := range servers {
		a.URLs = append(a.URLs, s.url)
	}
	return a
}

func (a *attempt) succeeds(t *testing.T, logged ...string) {
	t.Helper()
	must(t, a.Get(t.Context(), a.Request))
	a.holds(t, payload())
	wantError(t, errors.New(strings.Join(a.log, "\n")), logged...)
}

func (a *attempt) holds(t *testing.T, want []byte) {
	t.Helper()
	if got, _ := os.ReadFile(a.Path); !bytes.Equal(got, want) {
		t.Errorf("the file has %d bytes, which are not the %d wanted", len(got), len(want))
	}
}

func TestCutsAreResumedForAsLongAsBytesCome(t *testing.T) {
	s := serve(t, cutAfter(1500))
	a := newAttempt(t, s)
	a.report = -1
	a.succeeds(t, "the connection was cut", "10 kB of 10 kB")
	s.wantRanges(t, "", "bytes=1500-", "bytes=3000-", "bytes=4500-", "bytes=6000-", "bytes=7500-", "bytes=9000-")
}

func TestServerThatIgnoresRange(t *testing.T) {
	s := serve(t, cutAfter(3000), sends(string(payload())))
	newAttempt(t, s).succeeds(t)
	s.wantRanges(t, "", "bytes=3000-")
}

func TestServerThatIgnoresRangeAndAlwaysCutsIsGivenUp(t *testing.T) {
	a := newAttempt(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Range")
		cutAfter(3000)(w, r)
	}))
	wantError(t, a.Get(t.Context(), a.Request), "the connection was cut")
}

func TestServerThatSendsAnotherRange(t *testing.T) {
	s := serve(t, cutAfter(3000), func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Range", "bytes=5-")
		good(w, r)
	}, good)
	newAttempt(t, s).succeeds(t, "another range")
	s.wantRanges(t, "", "bytes=3000-", "")
}

func TestEarlierDownloadIsTakenUp(t *testing.T) {
	for name, c := range map[string]struct {
		start  []byte
		ranges []string
	}{
		"half":    {payload()[:5000], []string{"bytes=5000-"}},
		"whole":   {payload(), nil},
		"damaged": {[]byte("junk"), []string{"bytes=4-", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, good)
			a := newAttempt(t, s)
			must(t, os.WriteFile(a.Path, c.start, 0o644))
			a.succeeds(t)
			s.wantRanges(t, c.ranges...)
		})
	}
}

func TestWebPageWithStatus200LeavesTheStartAlone(t *testing.T) {
	first := serve(t, cutAfter(3000), sends("\n<!DOCTYPE html><p>Quota exceeded"))
	second := serve(t, good)
	newAttempt(t, first, second).succeeds(t, "a web page")
	second.wantRanges(t, "bytes=3000-")
}

func TestWrongChecksumThenAGoodMirror(t *testing.T) {
	first, second := serve(t, sends(strings.Repeat("x", 10_000))), serve(t, good)
	newAttempt(t, first, second).succeeds(t, "the SHA-256 is")
	first.wantRanges(t, "")
	second.wantRanges(t, "")
}

func TestRefusedContentGoesToTheNextMirror(t *testing.T) {
	a := newAttempt(t, serve(t, sends("other")), serve(t, good))
	a.Sum, a.Accept = "", func() error {
		if sizeOf(a.Path) != a.Size {
			return ContentError("not it")
		}
		return nil
	}
	a.succeeds(t, "not it")
}

func TestStallIsRetried(t *testing.T) {
	hang := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	a := newAttempt(t, serve(t, hang, func(w http.ResponseWriter, r *http.Request) {
		cutAfter(3000)(w, r)
		hang(w, r)
	}, good))
	a.stall = 300 * time.Millisecond
	a.succeeds(t, "nothing came for 300ms")
}

func TestEveryCauseIsReportedAndNotTriedTwice(t *testing.T) {
	busy, gone := serve(t, answers(http.StatusServiceUnavailable)), serve(t, answers(http.StatusNotFound))
	a := newAttempt(t, busy, gone, serve(t, sends(strings.Repeat("x", 30_000))))
	for range 2 {
		wantError(t, a.Get(t.Context(), a.Request), "HTTP 503", "HTTP 404", "more than 20 kB")
	}
	wantError(t, errors.New(strings.Join(a.log, "\n")), "again in 1ms", "again in 2ms", "again in 4ms")
	busy.wantRanges(t, "", "", "", "")
	gone.wantRanges(t, "")
	a.holds(t, nil)
}

func TestDiskErrorKeepsTheDownload(t *testing.T) {
	second := serve(t, good)
	a := newAttempt(t, serve(t, good), second)
	a.Accept = func() error { return &fs.PathError{Op: "write", Path: "f", Err: errors.New("disk full")} }
	wantError(t, a.Get(t.Context(), a.Request), "disk full")
	a.holds(t, payload())
	second.wantRanges(t)
}

func TestInterruptedDownloadResumes(t *testing.T) {
	s := serve(t, cutAfter(3000), good)
	a := newAttempt(t, s)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupted := a.Request
	interrupted.Log = func(line string) {
		if strings.Contains(line, "trying again") {
			cancel()
		}
	}
	if err := a.Get(ctx, interrupted); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	a.succeeds(t)
	s.wantRanges(t, "", "bytes=3000-")
}

func TestMirrorReplacesEveryAddress(t *testing.T) {
	own := serve(t, good)
	mirror := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); r.URL.Path != "/lab/f.bin" || password != "secret" {
			t.Errorf("asked for %s with the password %q", r.URL.Path, password)
		}
		w.WriteHeader(http.StatusNotFound)
	})
	a := newAttempt(t, own)
	c, err := NewClient(strings.Replace(mirror.url, "//", "//me:secret@", 1) + "/lab/")
	must(t, err)
	err = c.Get(t.Context(), a.Request)
	wantError(t, err, "HTTP 404")
	own.wantRanges(t)
	if said := fmt.Sprint(err, a.log); strings.Contains(said, "secret") {
		t.Errorf("the password shows in %s", said)
	}
	_, err = NewClient("/srv/data")
	wantError(t, err, "http://")
}

// The name "localhost" stands for a publisher's here: it would reach the server.
func TestTestsReachOnlyLoopbackAddresses(t *testing.T) {
	s := serve(t, good)
	named := &server{url: strings.Replace(s.url, "127.0.0.1", "localhost", 1)}
	redirecting := serve(t, http.RedirectHandler(named.url, http.StatusFound).ServeHTTP)
	for _, start := range []*server{named, redirecting} {
		a := newAttempt(t, start)
		wantError(t, a.Get(t.Context(), a.Request), errNotLoopback.Error())
	}
	s.wantRanges(t)
}

func TestOlderChecksums(t *testing.T) {
	for _, sum := range []Checksum{"900150983cd24fb0d6963f7d28e17f72", "a9993e364706816aba3e25717850c26c9cd0d89d"} {
		must(t, sum.copy(new(bytes.Buffer), strings.NewReader("abc")))
		wantError(t, sum.copy(new(bytes.Buffer), strings.NewReader("abd")), "not "+string(sum))
	}
}
