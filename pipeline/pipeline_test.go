package pipeline_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func text(s string) []pipeline.Input { return []pipeline.Input{{Reader: strings.NewReader(s)}} }

// convert returns the output and the warnings of a job that must succeed.
func convert(t *testing.T, p pipeline.Pipeline, job pipeline.Job) (string, []diag.Diagnostic) {
	t.Helper()
	var out strings.Builder
	var warnings []diag.Diagnostic
	job.Output, job.Report = &out, func(d diag.Diagnostic) { warnings = append(warnings, d) }
	if err := p.Run(t.Context(), job); err != nil {
		t.Error(err)
	}
	return out.String(), warnings
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestJobsShareNoMetadata(t *testing.T) {
	appendMark := filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		title := doc.Meta["title"].(ast.MetaInlines)
		title[0].(*ast.Str).Text += "!"
		doc.Blocks = []ast.Block{&ast.Para{Inlines: title}}
		return nil
	})
	p := pipeline.Pipeline{Metadata: ast.MetaMap{"title": ast.MetaInlines{&ast.Str{Text: "a"}}}, Filters: []filter.Filter{appendMark}}
	var jobs sync.WaitGroup
	for range 4 {
		jobs.Go(func() {
			html, _ := convert(t, p, pipeline.Job{Inputs: text("")})
			equal(t, html, "<p>a!</p>\n")
		})
	}
	jobs.Wait()
}

// canceler is an endless input and an output, which ends a context when used.
type canceler struct {
	cancel context.CancelFunc
	head   string
	uses   int
}

func (c *canceler) Read(buffer []byte) (int, error) {
	if c.head != "" {
		n := copy(buffer, c.head)
		c.head = c.head[n:]
		return n, nil
	}
	return c.Write(buffer[:copy(buffer, " ")])
}

func (c *canceler) Write(data []byte) (int, error) {
	c.cancel()
	c.uses++
	return len(data), nil
}

func TestContextStopsReadingAndWriting(t *testing.T) {
	long := strings.Repeat("Some words.\n\n", 100_000)
	for name, jobOf := range map[string]func(*canceler) pipeline.Job{
		"markup": func(c *canceler) pipeline.Job {
			return pipeline.Job{Inputs: []pipeline.Input{{Reader: c}}, Output: io.Discard}
		},
		"JSON": func(c *canceler) pipeline.Job {
			c.head = `{"blocks":[` + strings.Repeat(" ", 1000)
			return pipeline.Job{Inputs: []pipeline.Input{{Reader: c}}, Output: io.Discard}
		},
		"to HTML": func(c *canceler) pipeline.Job { return pipeline.Job{Inputs: text(long), Output: c} },
		"to JSON": func(c *canceler) pipeline.Job {
			return pipeline.Job{Inputs: text(long), Output: c, OutputFile: "a.json"}
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		c := &canceler{cancel: cancel}
		if err := (pipeline.Pipeline{}).Run(ctx, jobOf(c)); !errors.Is(err, context.Canceled) || c.uses != 1 {
			t.Errorf("%s: got %v after %d uses", name, err, c.uses)
		}
	}
}

func TestErrorsAreDiagnostics(t *testing.T) {
	t.Chdir(t.TempDir())
	cause := errors.New("no good")
	failing := filter.Named("check", filter.Func(func(context.Context, *ast.Document, filter.Env) error { return cause }))
	for want, test := range map[string]struct {
		pipeline pipeline.Pipeline
		job      pipeline.Job
		code     string
		cause    error
	}{
		"the job has no input":                       {job: pipeline.Job{Output: io.Discard}},
		"the job has no output":                      {job: pipeline.Job{Inputs: text("a")}},
		"check: no good":                             {pipeline.Pipeline{Filters: []filter.Filter{failing}}, pipeline.Job{Inputs: text("a"), OutputFile: "a.html"}, filter.CodeFilter, cause},
		"gone.dj: cannot read: ":                     {job: pipeline.Job{Inputs: pipeline.Files("gone.dj"), OutputFile: "a.html"}, cause: os.ErrNotExist},
		"a.docx: there is no writer for this suffix": {job: pipeline.Job{Inputs: text("a"), OutputFile: "a.docx"}},
		"<stdin>: the input is larger than the size limit of 2 bytes": {
			pipeline.Pipeline{MaxSize: 2}, pipeline.Job{Inputs: text("abc"), OutputFile: "a.html"}, pipeline.CodeTooLarge, nil},
		"<stdin>:1:5: nested deeper": {code: pipeline.CodeTooLarge, pipeline: pipeline.Pipeline{MaxDepth: 2}, job: pipeline.Job{Inputs: text("> > > > a"), OutputFile: "a.html"}},
	} {
		err := test.pipeline.Run(t.Context(), test.job)
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok || !strings.HasPrefix(err.Error(), want) || d.Severity != diag.Error || d.Code != test.code || test.cause != nil && !errors.Is(err, test.cause) {
			t.Errorf("got %#v, want %q", err, want)
		}
	}
	if written, err := os.ReadDir("."); err != nil || len(written) > 0 {
		t.Errorf("left %v, %v", written, err)
	}
}

func TestApprovalCoversTheWritersWarnings(t *testing.T) {
	refusal := errors.New("there were warnings")
	var out strings.Builder
	var verdict error
	addLineBlock := filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		doc.Blocks = append(doc.Blocks, &ast.LineBlock{Lines: [][]ast.Inline{{&ast.Str{Text: "a"}}}})
		return nil
	})
	err := pipeline.Pipeline{Filters: []filter.Filter{addLineBlock}, Writer: pipeline.Djot{}}.Run(t.Context(), pipeline.Job{
		Inputs: text("a"), Output: &out, Report: func(diag.Diagnostic) { verdict = refusal }, Approve: func() error { return verdict },
	})
	if !errors.Is(err, refusal) || out.Len() > 0 {
		t.Errorf("got %v and %q", err, &out)
	}
}

// wrapped is a reader of a user's own.
type wrapped struct{ pipeline.Reader }

func TestStagesMayBeWrappedOrPointedTo(t *testing.T) {
	for _, from := range []pipeline.Reader{wrapped{pipeline.Markup{}}, &pipeline.Markup{}} {
		html, warnings := convert(t, pipeline.Pipeline{Reader: from}, pipeline.Job{Inputs: text("_a_[^b]")})
		if !strings.Contains(html, "<em>a</em>") || len(warnings) != 1 || warnings[0].Code != reader.CodeUndefinedFootnote {
			t.Errorf("got %q and %v", html, warnings)
		}
	}
	p := pipeline.Untrusted("x-")
	p.Writer = &pipeline.HTML{}
	if html, _ := convert(t, p, pipeline.Job{Inputs: text("a[^b]\n\n[^b]: c")}); !strings.Contains(html, `id="x-fn1"`) {
		t.Errorf("the note has no prefix: %s", html)
	}
}

func TestPicturesInChapters(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"ch1/a.dj": "![](plot.png) ![](img/top.png) ![](gone.png) ![](//example.com/plot.png) ![](logo.png)", "ch1/plot.png": "1",
		"ch 2#/b.dj": "![][p] ![](../ch1/plot.png?v=2) ![](a%20b.png) ![](both.png)\n\n[p]: plot.png", "ch 2#/plot.png": "2", "ch 2#/a b.png": "3",
		"c.dj": "![](both.png)", "img/top.png": "4", "both.png": "5", "ch 2#/both.png": "6", "logo.png": "7", "ch1/logo.png": "7", "out/keep": "",
	} {
		testenv.WriteFile(t, ".", name, content)
	}
	all := pipeline.Files("ch1/a.dj", "ch 2#/b.dj", "c.dj")
	const fromTop = "ch1/plot.png img/top.png gone.png //example.com/plot.png ch1/logo.png " +
		"ch%202%23/plot.png ch1/plot.png?v=2 ch%202%23/a%20b.png ch%202%23/both.png both.png"
	for _, test := range []struct {
		inputs       []pipeline.Input
		output, want string
	}{
		{all, "book.html", fromTop},
		{all, "out/book.json", fromTop},
		{all, "out/book.html", "../ch1/plot.png img/top.png gone.png //example.com/plot.png ../ch1/logo.png " +
			"../ch%202%23/plot.png ../ch1/plot.png?v=2 ../ch%202%23/a%20b.png ../ch%202%23/both.png ../both.png"},
		{all[:1], "out/a.html", "plot.png img/top.png gone.png //example.com/plot.png logo.png"},
	} {
		var doc *ast.Document
		keep := filter.Func(func(_ context.Context, d *ast.Document, _ filter.Env) error {
			doc = d
			return nil
		})
		_, warnings := convert(t, pipeline.Pipeline{Filters: []filter.Filter{keep}}, pipeline.Job{Inputs: test.inputs, OutputFile: test.output})
		var urls []string
		for image := range ast.All[*ast.Image](doc) {
			urls = append(urls, image.URL)
		}
		equal(t, strings.Join(urls, " "), test.want)
		if len(test.inputs) > 1 && (len(warnings) != 1 || warnings[0].Code != pipeline.CodeAmbiguousImage || warnings[0].Start != diag.Position{Line: 1, Column: 48}) {
			t.Errorf("%s: got the warnings %v", test.output, warnings)
		}
	}
}

func TestPicturesThatAreNoImages(t *testing.T) {
	t.Chdir(t.TempDir())
	const raw = `<img alt="p.png" SRC='p.png' style="background: url(p.png)"><!-- <img src=p.png> -->`
	for _, folder := range []string{"one/", "two/"} {
		for name, text := range map[string]string{
			"a.dj":  "[![](p.png){srcset=\"big.png 2x, gone.png 3x\"}](big.png) [](data.csv)[^n]\n\n[^n]: `" + raw + "`{=html}",
			"a.md":  "[![](p.png){srcset=\"big.png 2x, gone.png 3x\"}](big.png) [](data.csv)\n\n<div>\n" + raw + "\n</div>",
			"p.png": folder, "big.png": folder, "data.csv": "",
		} {
			testenv.WriteFile(t, ".", folder+name, text)
		}
	}
	for _, name := range []string{"a.dj", "a.md"} {
		html, warnings := convert(t, pipeline.Pipeline{}, pipeline.Job{Inputs: pipeline.Files("one/"+name, "two/"+name), OutputFile: "out/o.html"})
		equal(t, len(warnings), 0)
		for _, folder := range []string{"../one/", "../two/"} {
			for _, want := range []string{`href="@big.png"`, `srcset="@big.png 2x, gone.png 3x"`, `href="data.csv"`,
				`<img alt="p.png" SRC='@p.png' style="background: url(@p.png)"><!-- <img src=p.png> -->`} {
				if want = strings.ReplaceAll(want, "@", folder); !strings.Contains(html, want) {
					t.Errorf("%s: want %s in:\n%s", name, want, html)
				}
			}
		}
	}
}
