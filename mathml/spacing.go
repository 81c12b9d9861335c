package mathml

import "strings"

// TeX's spaces between atoms, in eighteenths of an em.
const (
	thinSpace   = 3
	mediumSpace = 4
	thickSpace  = 5
)

// gap returns the space that TeX puts between two atoms.
func gap(left, right class, s style) uint8 {
	switch {
	case left == opening:
		return 0
	case right == operator && (left == ordinary || left == operator || left == closing || left == inner),
		left == operator && right == ordinary:
		return thinSpace
	case s >= scriptStyle:
		return 0
	case left == punctuation:
		return thinSpace
	case right == closing, right == punctuation && left != inner, left == relation && right == relation:
		return 0
	case left == relation || right == relation:
		return thickSpace
	case left == binary || right == binary:
		return mediumSpace
	case left == inner || right == inner:
		return thinSpace
	}
	return 0
}

// demoteSigns makes an ordinary atom of each binary operator that lacks an
// operand, such as the minus of a negative number.
func demoteSigns(atoms []*node) {
	var last *node
	for _, n := range atoms {
		switch {
		case n.class == glue:
			continue
		case n.class == binary && (last == nil || last.class != ordinary && last.class != closing && last.class != inner):
			n.class = ordinary
		case last != nil && last.class == binary && (n.class == relation || n.class == closing || n.class == punctuation):
			last.class = ordinary
		}
		last = n
	}
	if last != nil && last.class == binary {
		last.class = ordinary
	}
}

// space spaces a row as TeX does. Browsers do much the same, but not in scripts,
// and only for the operators that they know. Each gap goes to an operator beside
// it, or else to the spaceBefore of the atom after it.
func space(atoms []*node, s style) {
	demoteSigns(atoms)
	var left *node
	for i, right := range atoms {
		if right.class == glue {
			continue
		}
		rightCore := right.core()
		if rightCore == right { // Chromium takes one with scripts for a prefix
			right.isInfix = 0 < i && i < len(atoms)-1 && isOperand(atoms[i-1], right) && isOperand(atoms[i+1], right)
		}
		if left != nil {
			width, leftCore := gap(left.class, right.class, right.styleWithin(s)), left.core()
			switch {
			case leftCore != nil && (rightCore == nil || claims[left.class] >= claims[right.class]) && claims[left.class] > 0:
				leftCore.rspace = width
			case rightCore != nil && claims[right.class] > 0:
				rightCore.lspace = width
			default:
				right.spaceBefore = width
			}
		}
		left = right
	}
}

// claims ranks the classes by their claim to the space beside them.
var claims = [glue + 1]int{punctuation: 3, relation: 2, binary: 2, operator: 1, inner: 1}

// isOperand reports whether browsers see n as standing beside an operator.
func isOperand(n, operator *node) bool { return !n.isSpaceLike && n.look == operator.look }

func (n *node) styleWithin(outer style) style {
	if n.look != nil && n.look.style != inheritedStyle {
		return n.look.style
	}
	return outer
}

// hasDefaultSpace reports whether browsers give an mo the space that it should have.
func (n *node) hasDefaultSpace() bool {
	is := func(lspace, rspace uint8) bool { return n.lspace == lspace && n.rspace == rspace }
	switch n.natural {
	case glue:
		return is(0, 0)
	case opening, closing:
		return is(0, 0) && strings.Contains("()[]{}⟨⟩⌊⌋⌈⌉", n.text)
	case relation:
		return n.isInfix && is(thickSpace, thickSpace) && n.text != ":"
	case binary:
		return n.isInfix && is(mediumSpace, mediumSpace)
	case punctuation:
		return is(0, thinSpace)
	default:
		return false
	}
}
