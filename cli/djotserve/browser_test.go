package djotserve

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// browser drives headless Chromium through the pipes of its DevTools protocol.
type browser struct {
	t        *testing.T
	commands *os.File
	answers  *bufio.Reader
	last     int
	session  string
}

type answer struct {
	ID     int
	Result struct {
		TargetID, SessionID string
		Result              struct{ Value string }
	}
}

func openBrowser(t *testing.T, url string) *browser {
	t.Helper()
	chromium := exec.Command(testenv.Program(t, "chromium"), append(testenv.ChromiumArgs(t), "--remote-debugging-pipe")...)
	in, commands, err := os.Pipe()
	must(t, err)
	answers, out, err := os.Pipe()
	must(t, err)
	chromium.ExtraFiles = []*os.File{in, out}
	must(t, chromium.Start())
	in.Close()
	out.Close()
	t.Cleanup(func() {
		commands.Close() // which ends it
		_ = chromium.Wait()
	})
	b := &browser{t: t, commands: commands, answers: bufio.NewReader(answers)}
	target := b.call("Target.createTarget", `{"url":%q}`, url).Result.TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId":%q,"flatten":true}`, target).Result.SessionID
	return b
}

func (b *browser) call(method, params, value string) answer {
	b.t.Helper()
	b.last++
	_, err := fmt.Fprintf(b.commands, `{"id":%d,"sessionId":%q,"method":%q,"params":`+params+"}\x00", b.last, b.session, method, value)
	must(b.t, err)
	for {
		text, err := b.answers.ReadBytes(0)
		must(b.t, err)
		var got answer
		if must(b.t, json.Unmarshal(text[:len(text)-1], &got)); got.ID == b.last {
			return got
		}
	}
}

// await looks at each frame until a script's value has want in it. A reload ends
// the evaluation, which then starts again in the new page.
func (b *browser) await(script, want string) {
	b.t.Helper()
	b.t.Logf("waiting for %q in %s", want, script)
	watch := fmt.Sprintf(`(async () => { while (!String(%s).includes(%q)) await new Promise(requestAnimationFrame); return "seen" })()`, script, want)
	for seen := false; !seen; {
		seen = b.call("Runtime.evaluate", `{"expression":%q,"awaitPromise":true}`, watch).Result.Result.Value == "seen"
	}
}

const (
	text    = "document.body?.innerText"
	details = `document.querySelector("djot-serve-messages")?.shadowRoot.querySelector("details")`
	panel   = details + ".innerText"
)

func TestBrowserFollowsTheAuthor(t *testing.T) {
	long := strings.Repeat("\n\nFiller.", 200)
	b := openBrowser(t, start(t, map[string]string{"doc.dj": "First." + long, "a.css": "p { color: rgb(1, 1, 1) }"}, "doc.dj", "--css", "a.css").address)
	b.await(text, "First.")
	b.await("(scrollTo(0, 1234), scrollY)", "1234")

	save(t, "doc.dj", "Second[.](#<b>)"+long)
	b.await(text, "Second")
	b.await(panel, "doc.dj:1:7: warning:")
	b.await(panel, "<b>")
	b.await("scrollY", "1234")
	const clearOfPanel = `(scrollTo(0, 1e6), document.querySelector("p:last-of-type").getBoundingClientRect().bottom <=
		document.querySelector("djot-serve-messages").shadowRoot.querySelector("details").getBoundingClientRect().top)`
	b.await(`(document.body.style.cssText = "padding: 0; margin: 0", document.readyState)`, "complete")
	b.await(clearOfPanel, "true")
	b.await("(scrollTo(0, 1234), scrollY)", "1234")

	save(t, "doc.dj", "---\ntitle: [\n---\n\nThird."+long)
	b.await(panel, "doc.dj:3:1: error")
	b.await(panel, "last good version")
	b.await(text, "Second")

	save(t, "doc.dj", "Fourth."+long)
	b.await(text, "Fourth.")
	b.await(panel, "undefined")

	save(t, "a.css", "p { color: rgb(2, 2, 2) }")
	b.await(`getComputedStyle(document.querySelector("p")).color`, "rgb(2, 2, 2)")
	b.await("scrollY", "1234")
}

func TestBrowserInASite(t *testing.T) {
	testenv.Slow(t)
	r := start(t, map[string]string{"pages/a.dj": "First ~~a~~", "pages/b.dj": "~~b~~ ~~c~~"}, "pages")
	b := openBrowser(t, r.address+"/a.html")
	b.await(panel, "1 warning on this page, 2 on other pages")
	b.await(panel, "a.dj:1:7: warning")
	b.await(panel+`.includes("~~b~~")`, "false")

	b.await("("+details+`.querySelector("summary").click(), `+details+".open)", "false")
	long := strings.Repeat("\n\nFiller.", 200)
	save(t, "pages/a.dj", "Second ~~a~~ ![](none.png)"+long)
	b.await(text, "Second")
	b.await(panel, "2 warnings on this page")
	b.await(details+".open", "false")
	b.await(details+".textContent", "none.png")

	b.await("(scrollTo(0, 1234), scrollY)", "1234")
	r.stop()
	b.await(panel, "has stopped")
	start(t, map[string]string{"pages/a.dj": "Third" + long, "slow": "#!/bin/sh\nsleep 1; cat"},
		"pages", "-F", "./slow", "--port", r.address[strings.LastIndexByte(r.address, ':')+1:])
	b.await(text, "Third")
	b.await("scrollY", "1234")
	b.await(panel, "undefined")
}
