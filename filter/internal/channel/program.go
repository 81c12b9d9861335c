package channel

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// mostKept is the size of JSON beyond which the input is not kept. The document
// as it is at the first message then stands for it.
const mostKept = 2 * place.LargestSource

// Program is the filter's end. It is not safe for concurrent use.
type Program struct {
	InputFiles []string
	OutputFile string

	report string
	// The runner is told of a node by its number in the program's input.
	input                  [][]byte
	size                   int
	snapshot               place.Snapshot
	finder                 place.Finder
	hasSentInput, hasAsked bool
	places                 []record.Place // by the same numbers
}

// Join returns the channel that the runner offers. Without one, the names are
// empty and nothing can be sent. Programs that this one starts get no offer.
func Join() *Program {
	value := os.Getenv(variable)
	_ = os.Unsetenv(variable)
	if value != "" && value[0] != '"' {
		text, _ := os.ReadFile(value)
		value = string(text)
	}
	fields := split(value)
	if len(fields) < 2 {
		return &Program{}
	}
	return &Program{report: fields[0], OutputFile: fields[1], InputFiles: append([]string(nil), fields[2:]...)}
}

// Write keeps the program's input, as it is read.
func (p *Program) Write(data []byte) (int, error) {
	if p.size += len(data); p.report != "" && p.size <= mostKept {
		p.input = append(p.input, bytes.Clone(data))
	} else {
		p.input = nil
	}
	return len(data), nil
}

// Remember notes which node of the input is which, before filters move them.
func (p *Program) Remember(doc *ast.Document) {
	if p.input != nil {
		p.snapshot = place.Take(doc)
	}
}

// Describe returns the message of d, whose nodes are in doc, with their place in words.
func (p *Program) Describe(doc *ast.Document, d diag.Diagnostic) string {
	if len(d.Nodes) > 0 && d.Start.Line == 0 && doc != nil {
		p.finder.Locate(doc, &d)
	}
	return d.Message
}

// Send gives d, whose nodes are in doc, to the runner, and reports whether it could.
func (p *Program) Send(doc *ast.Document, d diag.Diagnostic) bool {
	if p.report == "" {
		return false
	}
	node := 0
	if len(d.Nodes) > 0 && doc != nil {
		if !p.hasSentInput {
			p.hasSentInput = true
			p.sendLine(documentLine, string(p.inputOr(doc)))
		}
		node = p.finder.Origin(doc, d.Nodes)
	}
	fields := []string{d.Severity.String(), d.Code, d.File, d.Subject, d.Message, p.Describe(doc, d), d.Hint}
	for _, number := range [...]int{node, d.Start.Line, d.Start.Column, d.End.Line, d.End.Column} {
		fields = append(fields, strconv.Itoa(number))
	}
	p.sendLine(fields...)
	return p.report != ""
}

// inputOr returns the program's input or, if that was too large to keep, doc as it is
// at the first call. From then on, nodes have their numbers in it.
func (p *Program) inputOr(doc *ast.Document) []byte {
	if p.finder.Source == nil {
		input := bytes.NewBuffer(bytes.Join(p.input, nil))
		if p.input == nil {
			_ = pandocjson.Encode(input, doc, pandocjson.EncodeOptions{}) // if it fails, no node has a place
		}
		p.input = [][]byte{input.Bytes()}
		p.finder = place.Finder{Source: place.NewSource(decodeOrEmpty(input), p.snapshot)}
	}
	return p.input[0]
}

func decodeOrEmpty(json io.Reader) *ast.Document {
	doc, _, err := pandocjson.Decode(json, pandocjson.DecodeOptions{})
	if err != nil {
		return &ast.Document{}
	}
	return doc
}

// sendLine gives up the channel if it fails.
func (p *Program) sendLine(fields ...string) {
	file, err := os.OpenFile(p.report, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		_, err = file.Write(append(join(fields...), '\n'))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		p.report = ""
	}
}
