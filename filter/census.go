package filter

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// maxDepth is far beyond what the readers produce, and well within the stack.
const maxDepth = 100_000

var errTooDeep = errors.New("the document contains itself, or is nested more than 100,000 deep")

func nilNodeError(parent ast.Node) error { return fmt.Errorf("a nil node is in a %T", parent) }

// census is the pass before a walk. It makes sure that the document is a tree
// whose lists are safe to append to, and records which nodes it has.
type census struct {
	seen nodeSet
	// retained keeps the nodes alive, if wanted, so that a node made during the
	// walk cannot get the address of one that was deleted.
	retained [][]ast.Node // in chunks, which never have to grow
	retain   bool

	path    []ast.Node
	err     error
	inlines func(*[]ast.Inline)
	blocks  func(*[]ast.Block)
}

func takeCensus(doc *ast.Document, retain bool) (*census, error) {
	if tooDeep(doc.Meta, 0) {
		return nil, errTooDeep
	}
	c := &census{seen: nodeSet{}, retain: retain}
	c.inlines = func(list *[]ast.Inline) { countList(c, list) }
	c.blocks = func(list *[]ast.Block) { countList(c, list) }
	c.children(doc)
	return c, c.err
}

func (c *census) children(node ast.Node) {
	if len(c.path) > maxDepth {
		c.err = errTooDeep
		return
	}
	c.path = append(c.path, node)
	ast.VisitChildren(node, c.inlines, c.blocks)
	c.path = c.path[:len(c.path)-1]
}

func countList[N ast.Node](c *census, list *[]N) {
	if cap(*list) > len(*list) {
		*list = slices.Clip(*list)
	}
	copied := false
	for i := 0; i < len(*list) && c.err == nil; i++ {
		node := ast.Node((*list)[i])
		if nilcheck.IsNil(node) {
			c.err = nilNodeError(c.path[len(c.path)-1])
			return
		}
		if !c.seen.add(node) {
			if slices.Contains(c.path, node) {
				c.err = errTooDeep
				return
			}
			if !copied { // the other use may be in this very array
				*list, copied = slices.Clip(slices.Clone(*list)), true
			}
			(*list)[i] = ast.Clone((*list)[i])
			node = (*list)[i]
			c.seen.add(node)
		}
		if c.retain {
			c.keepAlive(node)
		}
		if !isWordOrSpace(node) {
			c.children(node)
		}
	}
}

func (c *census) keepAlive(node ast.Node) {
	last := len(c.retained) - 1
	if last < 0 || len(c.retained[last]) == cap(c.retained[last]) {
		c.retained = append(c.retained, make([]ast.Node, 0, 1024))
		last++
	}
	c.retained[last] = append(c.retained[last], node)
}

// isWordOrSpace picks out the leaves that make up most of a document.
func isWordOrSpace(node ast.Node) bool {
	switch node.(type) {
	case *ast.Str, *ast.Space:
		return true
	}
	return false
}

// tooDeep looks at the maps and lists that [ast.VisitChildren] passes through.
func tooDeep(value ast.MetaValue, depth int) bool {
	if depth > maxDepth {
		return true
	}
	switch value := value.(type) {
	case ast.MetaMap:
		for _, item := range value {
			if tooDeep(item, depth+1) {
				return true
			}
		}
	case ast.MetaList:
		return slices.ContainsFunc(value, func(item ast.MetaValue) bool { return tooDeep(item, depth+1) })
	}
	return false
}

// nodeSet is a set of blocks and inlines, as one bit per address. The nodes of
// a document lie close together, so this is much smaller and quicker than a map
// with an entry for each.
type nodeSet map[uintptr]*page

const pageSize = 4096

type page [pageSize / 64]uint64

// add reports whether node was missing.
func (s nodeSet) add(node ast.Node) bool {
	address := reflect.ValueOf(node).Pointer()
	bits := s[address/pageSize]
	if bits == nil {
		bits = new(page)
		s[address/pageSize] = bits
	}
	word, bit := &bits[address%pageSize/64], uint64(1)<<(address%64)
	missing := *word&bit == 0
	*word |= bit
	return missing
}

func (s nodeSet) has(node ast.Node) bool {
	address := reflect.ValueOf(node).Pointer()
	bits := s[address/pageSize]
	return bits != nil && bits[address%pageSize/64]&(1<<(address%64)) != 0
}
