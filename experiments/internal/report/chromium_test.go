package report

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

// browser drives headless Chromium through the DevTools protocol, over pipes.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	sent     int
	loaded   bool
	requests []string
}

func findChromium(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("a child process cannot inherit the two pipes on Windows")
	}
	return findProgram(t, "install Chromium, or set CHROMIUM to the program", os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
}

func newBrowser(t *testing.T) *browser {
	args := []string{
		"--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
		"--host-resolver-rules=MAP * ~NOTFOUND",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it.
	}
	program := findChromium(t)
	// Not t.TempDir, which fails the test if a last child process still writes there.
	profile, err := os.MkdirTemp("", "chromium")
	must(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, program, append(args, "--user-data-dir="+profile)...)
	theirInput, commands, err := os.Pipe()
	must(t, err)
	replies, theirOutput, err := os.Pipe()
	must(t, err)
	cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	must(t, cmd.Start())
	must(t, theirInput.Close())
	must(t, theirOutput.Close())
	t.Cleanup(func() {
		// Chromium exits when its pipe closes. How it does so says nothing of the pages.
		_, _, _, _ = commands.Close(), cmd.Wait(), replies.Close(), os.RemoveAll(profile)
		cancel()
	})

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", `{"url":"about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId":%q,"flatten":true}`, target).SessionID
	b.call("Page.enable", "{}")
	b.call("Network.enable", "{}")
	return b
}

// reply has the fields of every result that the tests need.
type reply struct {
	TargetID, SessionID, ErrorText string
	Result                         struct{ Value json.RawMessage }
	ExceptionDetails               json.RawMessage
}

func (b *browser) call(method, params string, args ...any) reply {
	b.t.Helper()
	b.sent++
	_, err := fmt.Fprintf(b.commands, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00", b.sent, b.session, method, fmt.Sprintf(params, args...))
	must(b.t, err)
	for {
		if id, r := b.receive(); id == b.sent {
			return r
		}
	}
}

// receive reads one message, and keeps track of the events.
func (b *browser) receive() (id int, r reply) {
	b.t.Helper()
	text, err := b.replies.ReadBytes(0)
	if err != nil {
		b.t.Fatalf("Chromium stopped: %v", err)
	}
	var m struct {
		ID     int
		Method string
		Params struct{ Request struct{ URL string } }
		Result reply
		Error  json.RawMessage
	}
	must(b.t, json.Unmarshal(text[:len(text)-1], &m))
	switch address := m.Params.Request.URL; {
	case m.Error != nil || m.Result.ExceptionDetails != nil || m.Result.ErrorText != "":
		b.t.Fatalf("Chromium says %s", text)
	case m.Method == "Page.loadEventFired":
		b.loaded = true
	case m.Method == "Network.requestWillBeSent" && !strings.HasPrefix(address, "data:"):
		b.requests = append(b.requests, address)
	}
	return m.ID, m.Result
}

// view is what the browser made of a page.
type view struct {
	Text           string
	Rows           []string // of all tables, with the cells joined by " ¦ "
	Images, Broken []string // by their alt texts
	Shrunk         []string // so far that their smallest letters have under 7 px
	Links          []string // to other files
	LostAnchors    []string
	Scripts        int
	PageWidth      int
	ScrolledTables int
	Outside        []string // all that was loaded but the page itself
}

const inspect = `(async () => {
	const all = selector => [...document.querySelectorAll(selector)];
	const text = e => e.innerText.replace(/\s+/g, ' ').trim();
	const broken = [], here = a => a.pathname === location.pathname;
	for (const list of all('details')) list.open = true;
	for (const image of all('img')) await image.decode().catch(() => broken.push(image.alt));
	return {
		text: text(document.body), rows: all('tr').map(r => [...r.cells].map(text).join(' ¦ ')),
		images: all('img').map(i => i.alt), broken, scripts: document.scripts.length,
		shrunk: all('img').filter(i => i.width < 0.65 * i.getAttribute('width')).map(i => i.alt),
		links: all('a').filter(a => !here(a)).map(a => a.href),
		lostAnchors: all('a').filter(here).map(a => a.hash).filter(h => h && !document.getElementById(h.slice(1))),
		pageWidth: document.documentElement.scrollWidth,
		scrolledTables: all('table').filter(t => t.parentElement.scrollWidth > t.parentElement.clientWidth).length,
	};
})()`

// open loads a file into a window of this width.
func (b *browser) open(path string, width int) (v view) {
	b.t.Helper()
	address := (&url.URL{Scheme: "file", Path: path}).String()
	b.call("Emulation.setDeviceMetricsOverride", `{"width":%d,"height":800,"deviceScaleFactor":1,"mobile":true}`, width)
	b.loaded, b.requests = false, nil
	b.call("Page.navigate", `{"url":%q}`, address)
	for !b.loaded || len(b.requests) == 0 {
		b.loaded = b.loaded && len(b.requests) > 0 // An earlier event is the blank page's.
		b.receive()
	}
	must(b.t, json.Unmarshal(b.call("Runtime.evaluate", `{"expression":%q,"awaitPromise":true,"returnByValue":true}`, inspect).Result.Value, &v))
	v.Outside = b.requests[1:]
	return v
}
