package markup

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// decodeYAML decodes a part of file that starts a line. It gives nodes, not
// values, to show each scalar as it was typed.
func (j *Job) decodeYAML(file *File, start, end int) metadata {
	// Line numbers stay true with empty lines in place of what comes before.
	text := strings.Repeat("\n", strings.Count(file.Text[:start], "\n")) + metavalue.ForYAMLLibrary(file.Text[start:end])
	var document yaml.Node
	err := yaml.NewDecoder(stoppable{j, strings.NewReader(text)}).Decode(&document)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return metadata{file: file, err: yamlError(file, err)}
	case len(document.Content) == 0 || document.Content[0].ShortTag() == "!!null":
		return metadata{}
	}
	root := document.Content[0]
	if root.Kind == yaml.MappingNode {
		return metadata{file: file, root: root}
	}
	fault := &syntaxError{at: file.placeOf(root.Line, root.Column), message: "metadata must be a YAML mapping, with lines such as title: A title"}
	if fault.hint = misspelledKey(root.Value); isAssignment(root.Value) {
		fault.hint = "TOML is read from a file whose name ends with .toml"
	}
	return metadata{file: file, err: fault}
}

// stoppable is text that ends when the job fails.
type stoppable struct {
	job  *Job
	text io.Reader
}

func (s stoppable) Read(buffer []byte) (int, error) {
	if s.job.Failed() {
		return 0, s.job.failure
	}
	return s.text.Read(buffer)
}

func yamlError(file *File, err error) *syntaxError {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		syntax = &yaml.LoadError{Message: err.Error()}
	}
	fault := &syntaxError{at: file.placeOf(syntax.Mark.Line, syntax.Mark.Column), message: "invalid YAML: " + syntax.Message}
	if syntax.ContextMsg != "" && syntax.ContextMark.Line > 0 && syntax.ContextMark.Line != syntax.Mark.Line {
		fault.message += fmt.Sprintf(" (%s from line %d)", syntax.ContextMsg, syntax.ContextMark.Line)
	}
	mentions := func(cause string) bool { return strings.Contains(syntax.Message, cause) }
	// A key that is none makes an error on a later line.
	suspect := syntax.Mark.Line - 1
	if mentions("could not find expected ':'") {
		suspect = syntax.ContextMark.Line
	}
	line := file.placeOf(suspect, 1).ToLineEnd()
	switch cause := misspelledKey(strings.TrimLeft(file.Text[line.Offset:line.End], " ")); {
	case cause != "" && (mentions("could not find expected ':'") || mentions("mapping values are not allowed")):
		fault.at, fault.message = line, "invalid YAML: "+cause
	case mentions("mapping values are not allowed"), mentions("cannot start any token"),
		mentions("unknown anchor"), mentions("did not find expected key"):
		fault.hint = `put the value in quotes if it holds ": " or starts with punctuation`
	case mentions("unknown escape character"):
		fault.hint = "use single quotes around a value with backslashes"
	}
	return fault
}
