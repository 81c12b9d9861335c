package markup

import "fmt"

// Failure has the fields of reader.Error.
type Failure struct {
	File         string
	Line, Column int
	Err          error
}

// Limits has the limits of reader.Options, with the defaults filled in.
type Limits struct {
	MaxSize      int64
	MaxDepth     int
	MaxExpansion int64
}

// LimitError says that the input went past the limit with the given field name.
type LimitError struct {
	Field   string
	Max     int64
	Message string
}

func (e *LimitError) Error() string { return e.Message }

// Job is the reading of one document from one or more files.
type Job struct {
	Format
	Limits

	files    []*File
	parser   Parser
	warnings warnings
	failure  *Failure
	expanded int64

	identifiers identifiers
	links       []link
	notes       notes
	hasCites    bool
}

// Inputs returns the files of the document, each with its Start set, for a
// parser that must know every definition before it reads any text.
func (j *Job) Inputs() []*File { return j.files }

// HasSeveralFiles reports whether the document is made of more than one input.
func (j *Job) HasSeveralFiles() bool { return len(j.files) > 1 }

// Failed reports whether the job has failed. Only the first failure is kept.
func (j *Job) Failed() bool { return j.failure != nil }

// Fail ends the job with an error.
func (j *Job) Fail(at Place, err error) {
	line, column := at.Position()
	j.failAt(at.File.Name, line, column, err)
}

func (j *Job) failAt(file string, line, column int, err error) {
	if j.failure == nil {
		j.failure = &Failure{file, line, column, err}
	}
}

// FailTooDeep ends the job because something is nested deeper than MaxDepth.
func (j *Job) FailTooDeep(at Place) {
	if !j.Failed() {
		j.Fail(at, j.tooDeep())
	}
}

func (j *Job) tooDeep() error {
	return &LimitError{"MaxDepth", int64(j.MaxDepth), fmt.Sprintf("nested deeper than the nesting limit of %d", j.MaxDepth)}
}

// Expand accounts for output that repeats or pads the input, measured in bytes
// of input that would make as much. Past MaxExpansion it fails the job, naming
// the cause, and returns false.
func (j *Job) Expand(at Place, bytes int, cause string) bool {
	if j.expanded += int64(bytes); j.expanded > j.MaxExpansion && !j.Failed() {
		j.Fail(at, j.tooExpanded(cause))
	}
	return !j.Failed()
}

func (j *Job) tooExpanded(cause string) error {
	return &LimitError{"MaxExpansion", j.MaxExpansion, cause + " would grow the document past the expansion limit of " + byteSize(j.MaxExpansion)}
}

func byteSize(bytes int64) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20))
	}
	return fmt.Sprintf("%d bytes", bytes)
}
