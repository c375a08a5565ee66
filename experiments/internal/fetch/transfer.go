package fetch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/highorder/highorder/experiments/internal/input"
)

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
		have = 0 // The server ignores Range.
	case code == http.StatusRequestedRangeNotSatisfiable && have > 0:
		return nil // Nothing is left, and the checksum will tell.
	case code != http.StatusPartialContent:
		return statusError(code)
	case !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", have)):
		return startOver(r.Path)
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

func startOver(path string) error {
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return err
	}
	return errors.New("the server sent another range than was asked for")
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
	if closing := file.Close(); err == nil {
		err = closing
	}
	if keep+n <= r.Limit {
		return err
	}
	if err := os.Remove(r.Path); err != nil {
		return err
	}
	return badContent("the server sends more than %s", Bytes(r.Limit))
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
		left := time.Duration(float64(max(m.total-m.done, 0))/rate) * time.Second
		m.request.Log(fmt.Sprintf("%s: %s of %s at %s/s, about %v left",
			m.request.Name, Bytes(m.done), Bytes(m.total), Bytes(int64(rate)), left))
		m.since, m.recent = time.Now(), 0
	}
	return n, err
}
