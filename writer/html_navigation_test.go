package writer_test

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func sitePage(t *testing.T, site writer.HTMLSite, layout *template.Template, text string) string {
	t.Helper()
	doc, _, err := reader.Read(reader.Options{}, reader.Source{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := writer.HTML(&out, doc, writer.HTMLOptions{Standalone: true, Template: layout, Site: &site}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// siteOf puts the pages into folders that have no page of their own, unless perFolder is 0.
func siteOf(pages, perFolder int) (site writer.HTMLSite) {
	for i := range pages {
		page := &writer.HTMLSitePage{Path: fmt.Sprint(i, ".html"), Title: fmt.Sprint("<Page ", i)}
		if site.Pages = append(site.Pages, page); perFolder == 0 {
			site.Contents = append(site.Contents, page)
			continue
		}
		if i%perFolder == 0 {
			site.Contents = append(site.Contents, &writer.HTMLSitePage{Title: "<Folder"})
		}
		page.Parent = site.Contents[len(site.Contents)-1]
		page.Parent.Children = append(page.Parent.Children, page)
	}
	site.Title, site.Home = "<Site", "0.html"
	return site
}

func TestEachOfManyPagesIsAFewClicksAway(t *testing.T) {
	links, layout := regexp.MustCompile(`href="(\d+)\.html"`), template.Must(template.New("").Parse("{{.Navigation}}"))
	for _, perFolder := range []int{0, 5, 100} {
		site := siteOf(1000, perFolder)
		clicks := map[int]int{0: 0}
		for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
			site.Current = queue[0]
			page := sitePage(t, site, layout, "")
			found := links.FindAllStringSubmatch(page, -1)
			if len(found) > 60 || strings.Count(page, "aria-current") != 1 || regexp.MustCompile("<[A-Z]").MatchString(page) {
				t.Fatalf("with %d to a folder, page %d has %d links:\n%s", perFolder, queue[0], len(found), page)
			}
			for _, link := range found {
				other, _ := strconv.Atoi(link[1])
				if _, seen := clicks[other]; !seen {
					clicks[other], queue = clicks[queue[0]]+1, append(queue, other)
				}
			}
		}
		for i := range site.Pages {
			if n, reached := clicks[i]; !reached || n > 4 {
				t.Fatalf("with %d to a folder, page %d takes %d clicks; reached: %v", perFolder, i, n, reached)
			}
		}
	}
}

func TestSearchGetsWhatAReaderSees(t *testing.T) {
	const text = "---\nabstract: In short.\n---\n# Title\n\nOne[^n] & _tw_o.\n\n## A [`<b>`](u) $`x`\n\n" +
		"``` =html\n<!-- a > secret --><SCRIPT>a < secret</SCRIPT><p title=\"a > secret\">1 < 2</p><p>3</p><h3 id=\"raw\">Raw</h3>\n```\n\n[^n]: A note."
	var got []writer.HTMLSection
	site := siteOf(2, 0)
	site.AddToSearch = func(sections []writer.HTMLSection) string {
		got = slices.Clone(sections)
		return "s.js"
	}
	page := sitePage(t, site, nil, text)
	want := []writer.HTMLSection{
		{Text: "In short."}, {ID: "Title", Heading: "Title", Text: "One & two."}, {ID: "A-b-x", Heading: "A <b> x", Text: "1 < 2 3"},
		{ID: "raw", Heading: "Raw"}, {ID: "fn1", Text: "A note."},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for _, want := range []string{`<li><a href="#A-b-x">A <code>&lt;b&gt;</code> <math`, `<li class="site-sub"><a href="#raw">Raw</a>`, `src="s.js"`} {
		if !strings.Contains(page, want) || strings.Contains(page, `href="#Title"`) {
			t.Errorf("want %q, and no link to the title, in:\n%s", want, page)
		}
	}
	if !strings.Contains(sitePage(t, site, nil, "No heading."), "<title>&lt;Page 0</title>") {
		t.Error("a page with no heading does not take its title from the contents")
	}
	if got = nil; strings.Contains(sitePage(t, site, nil, "---\npage-navigation: false\n---\n## A\n"), "site-") || got != nil {
		t.Error("page-navigation: false leaves some of it")
	}
}

func TestSearchLeavesOutHiddenText(t *testing.T) {
	raw := func(html string) string { return "``` =html\n" + html + "\n```" }
	for _, text := range []string{
		"{hidden=\"\"}\n:::: x\n::: y\nno\n:::\nno\n::::\n\nseen [no]{hidden=hidden} too",
		"seen\n\n{style=\"color: red; display: none\"}\n- no\n- no\n\ntoo\n\n{hidden=\"\"}\n## No\n\nno",
		raw("<DIV HIDDEN><div>no</div><br><h2 id=no>no</h2><script>'</div>'</script>no</DIV>seen <img hidden> too"),
		raw("<ul><li hidden>no<ul><li>no</ul><li>seen<li style='visibility:hidden'>no</ul>too"),
		raw(`<p title="hidden" class = "a hidden>" aria-hidden=true>seen</p><p hidden>no<p hidden=until-found>too`),
		raw("<noscript>no</noscript><video src=a.mp4>no</video><dialog>no</dialog><dialog open>seen</dialog> <svg><title>no</title><text>too</text></svg>"),
		raw("<span hidden>no<b>no</span></>seen<div style=\"--display:none\">too</div>"),
	} {
		var got []writer.HTMLSection
		site := siteOf(2, 0)
		site.AddToSearch = func(sections []writer.HTMLSection) string {
			got = sections
			return "s.js"
		}
		page := sitePage(t, site, nil, text)
		if diff := cmp.Diff([]writer.HTMLSection{{Text: "seen too"}}, got); diff != "" || strings.Contains(page, "On this page") {
			t.Errorf("%s\n(-want +got):\n%s", text, diff)
		}
	}
}
