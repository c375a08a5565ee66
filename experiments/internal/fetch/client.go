package fetch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/highorder/highorder/experiments/internal/input"
)

// tries is how often in a row an address may fail without getting any further.
const tries = 4

// Client downloads files. It is safe for concurrent use on different paths.
type Client struct {
	mirror *url.URL
	http   *http.Client

	backoff time.Duration // before the first retry; it then doubles
	stall   time.Duration // the longest wait for a byte
	report  time.Duration // between lines of progress

	// Several data sets share a file, and one round of retries is enough.
	mu     sync.Mutex
	failed map[string]error
}

// NewClient returns a client that gets each file from mirror/Name alone, or
// from the file's own addresses if mirror is empty.
func NewClient(mirror string) (*Client, error) {
	c := &Client{
		http:    &http.Client{Transport: transport()},
		backoff: time.Second, stall: 30 * time.Second, report: 5 * time.Second,
		failed: map[string]error{},
	}
	if mirror == "" {
		return c, nil
	}
	u, err := url.Parse(mirror)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("give the address of a folder, starting with http:// or https://")
	}
	c.mirror = u
	return c, nil
}

// Request asks for one file.
type Request struct {
	File
	// Path receives the bytes. What it already holds is taken as their start.
	Path string
	// Accept is called once Path is whole and has the right checksum. A
	// ContentError from it sends the client on to the next address.
	Accept func() error
	// Log receives lines of progress.
	Log func(string)
}

func (r Request) take(ctx context.Context) error {
	if err := r.Check(ctx, r.Path); err != nil {
		return err
	}
	return r.Accept()
}

func (r Request) logf(format string, args ...any) {
	r.Log(r.Name + ": " + fmt.Sprintf(format, args...))
}

// Get tries each address in turn. On failure Path keeps what may be resumed,
// and the error has the cause for each address, in one line.
func (c *Client) Get(ctx context.Context, r Request) error {
	c.mu.Lock()
	err := c.failed[r.Name]
	c.mu.Unlock()
	if err != nil {
		return err
	}
	if err = c.fromAny(ctx, r); ctx.Err() != nil {
		return ctx.Err()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failed[r.Name] = err
	return err
}

func (c *Client) fromAny(ctx context.Context, r Request) error {
	// A server that ignores Range would send all of a whole file again.
	if sizeOf(r.Path) > 0 {
		if err := r.take(ctx); !isContent(err) {
			return err
		}
	}
	addresses := r.URLs
	if c.mirror != nil {
		addresses = []string{c.mirror.JoinPath(r.Name).String()}
	}
	var causes []string
	for _, address := range addresses {
		u, err := url.Parse(address)
		if err != nil {
			return err
		}
		r.logf("downloading from %s", u.Redacted())
		err = c.from(ctx, address, r)
		if err == nil || ctx.Err() != nil || isLocal(err) {
			return err
		}
		r.logf("giving up on %s: %v", u.Host, err)
		causes = append(causes, fmt.Sprintf("%s: %v", u.Host, err))
	}
	return errors.New(strings.Join(causes, "; "))
}

// from gets the file from one address. Bad bytes may be those of an earlier
// download, so a resumed file has a second chance from its start.
func (c *Client) from(ctx context.Context, address string, r Request) error {
	for {
		inherited := sizeOf(r.Path) > 0
		if err := c.persist(ctx, address, r); err != nil {
			return err
		}
		err := r.take(ctx)
		if !isContent(err) {
			return err
		}
		if removal := os.Remove(r.Path); removal != nil || !inherited {
			return cmp.Or(removal, err)
		}
		r.logf("the resumed file is bad, so it starts again: %v", err)
	}
}

// persist repeats a transfer for as long as it gets further.
func (c *Client) persist(ctx context.Context, address string, r Request) error {
	waits := &backoff.ExponentialBackOff{InitialInterval: c.backoff, Multiplier: 2, MaxInterval: time.Minute}
	furthest, failures := sizeOf(r.Path), 0
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := c.transfer(ctx, address, r)
		if size := sizeOf(r.Path); size > furthest {
			furthest, failures = size, 0
			waits.Reset()
		}
		if failures++; failures == tries || !mayPass(err) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(waits), backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(err error, wait time.Duration) {
		r.logf("%v; trying again in %v", err, wait)
	}))
	return err
}

func mayPass(err error) bool {
	if code, ok := errors.AsType[statusError](err); ok {
		return code >= http.StatusInternalServerError || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return !lookup.IsNotFound
	}
	return !isContent(err) && !isLocal(err) && !errors.Is(err, errNotLoopback)
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// statusError is an HTTP status that brings no file.
type statusError int

func (e statusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", int(e), http.StatusText(int(e))))
}

// transfer makes one request for the bytes that r.Path lacks.
func (c *Client) transfer(ctx context.Context, address string, r Request) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.stall, func() { cancel(fmt.Errorf("nothing came for %v", c.stall)) })
	defer watchdog.Stop()

	have := sizeOf(r.Path)
	response, err := c.ask(ctx, address, have)
	if err != nil {
		return plainly(ctx, err)
	}
	defer response.Body.Close() //nolint:errcheck // only read
	switch code := response.StatusCode; {
	case code == http.StatusOK:
		if have > 0 {
			r.logf("this server cannot resume, so the file starts again")
		}
		have = 0
	case code == http.StatusRequestedRangeNotSatisfiable && have > 0:
		return nil // Nothing is left, and the checksum will tell.
	case code != http.StatusPartialContent:
		return statusError(code)
	case !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", have)):
		return cmp.Or(os.WriteFile(r.Path, nil, 0o666), errors.New("the server sent another range than was asked for"))
	}
	m := &meter{body: response.Body, client: c, request: r, watchdog: watchdog, done: have, total: r.Size, since: time.Now()}
	if response.ContentLength >= 0 {
		m.total = have + response.ContentLength
	}
	return plainly(ctx, receive(m, have, r))
}

func (c *Client) ask(ctx context.Context, address string, from int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "highorder-reproduce")
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	return c.http.Do(request)
}

// plainly drops what net/http adds to a cause: a redirect's address may be
// long and signed.
func plainly(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the connection was cut")
	}
	return err
}

// receive writes body to r.Path, after the bytes to keep.
func receive(body io.Reader, keep int64, r Request) error {
	buffered, mode := bufio.NewReaderSize(body, 1<<16), os.O_APPEND
	if keep == 0 {
		// An error page must not replace a half-finished download.
		head, err := buffered.Peek(sniffLength)
		if input.IsWebPage(head) {
			return errWebPage
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		mode = os.O_TRUNC
	}
	file, err := os.OpenFile(r.Path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	n, err := io.Copy(file, io.LimitReader(buffered, r.Limit-keep+1))
	if err = cmp.Or(err, file.Close()); keep+n <= r.Limit {
		return err
	}
	return cmp.Or(os.Remove(r.Path), badContent("the server sends more than %s", Bytes(r.Limit)))
}

// meter reports progress, and holds off the watchdog while bytes come.
type meter struct {
	body     io.Reader
	client   *Client
	request  Request
	watchdog *time.Timer

	done, total int64
	since       time.Time // the last report
	recent      int64     // bytes since then
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.body.Read(p)
	m.watchdog.Reset(m.client.stall)
	m.done, m.recent = m.done+int64(n), m.recent+int64(n)
	if elapsed := time.Since(m.since); n > 0 && elapsed > m.client.report {
		rate := float64(m.recent) / elapsed.Seconds()
		if m.done > m.total {
			m.request.logf("%s at %s/s; the server gives no size", Bytes(m.done), Bytes(int64(rate)))
		} else {
			left := time.Duration(float64(m.total-m.done)/rate) * time.Second
			m.request.logf("%s of %s at %s/s, about %v left", Bytes(m.done), Bytes(m.total), Bytes(int64(rate)), left)
		}
		m.since, m.recent = time.Now(), 0
	}
	return n, err
}
