package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"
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
		r.Log(fmt.Sprintf("%s: downloading from %s", r.Name, u.Redacted()))
		err = c.from(ctx, address, r)
		if err == nil || ctx.Err() != nil || isLocal(err) {
			return err
		}
		r.Log(fmt.Sprintf("%s: giving up on %s: %v", r.Name, u.Host, err))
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
		err := r.Check(ctx, r.Path)
		if err == nil {
			err = r.Accept()
		}
		if !isContent(err) {
			return err
		}
		if err := os.Remove(r.Path); err != nil {
			return err
		}
		if !inherited {
			return err
		}
		r.Log(fmt.Sprintf("%s: the resumed file is bad, so it starts again: %v", r.Name, err))
	}
}

// persist repeats a transfer for as long as it gets further.
func (c *Client) persist(ctx context.Context, address string, r Request) error {
	furthest, failures := sizeOf(r.Path), 0
	for {
		err := c.transfer(ctx, address, r)
		if err == nil || ctx.Err() != nil || !mayPass(err) {
			return err
		}
		if size := sizeOf(r.Path); size > furthest {
			furthest, failures = size, 0
		}
		if failures++; failures == tries {
			return err
		}
		wait := c.backoff << (failures - 1)
		r.Log(fmt.Sprintf("%s: %v; trying again in %v", r.Name, err, wait))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

func mayPass(err error) bool {
	if code, ok := errors.AsType[statusError](err); ok {
		return code >= http.StatusInternalServerError || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests
	}
	return !isContent(err) && !isLocal(err) && !errors.Is(err, errNotLoopback)
}

func isContent(err error) bool {
	_, ok := errors.AsType[ContentError](err)
	return ok
}

// isLocal tells a fault of the disk, which no other address would cure.
func isLocal(err error) bool {
	_, path := errors.AsType[*fs.PathError](err)
	_, link := errors.AsType[*os.LinkError](err)
	return path || link
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
