package markup

import "errors"

// A part is a job for one range of a file, which is read on another goroutine and
// only on trial. It changes nothing outside itself: what depends on the text
// before it waits until the whole job adopts it.
type part struct {
	// whole is nil unless this job is a part.
	whole   *Job
	waiting []func()
}

// partExpansion keeps parts that are read at once from multiplying the limit.
const partExpansion = 1 << 20

// errInPart stands for any failure of a part. The whole job reads that range
// itself, and so finds the cause and the place.
var errInPart = errors.New("the part failed")

// NewPart may be called from any goroutine. The job must make no record.
func (j *Job) NewPart() *Job {
	p := &Job{Options: j.Options, ctx: j.ctx, files: j.files, rebases: j.rebases, part: part{whole: j}}
	p.MaxExpansion = min(p.MaxExpansion, partExpansion)
	return p
}

// Later has a part do something when it is adopted, in the order of the calls.
func (j *Job) Later(do func()) { j.waiting = append(j.waiting, do) }

// Adopt leaves the job as if it had read the range of p itself, if it can.
func (j *Job) Adopt(p *Job) bool {
	if p.failure != nil || j.expanded+p.expanded > j.MaxExpansion || j.headings+p.headings > j.freeHeadings() {
		return false
	}
	j.expanded += p.expanded
	j.headings += p.headings
	j.hasCites = j.hasCites || p.hasCites
	j.warnings.Join(p.warnings)
	j.links.Join(p.links)
	j.identifiers.generated.Join(p.identifiers.generated)
	for _, do := range p.waiting {
		do()
	}
	return true
}
