package highlight

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/alecthomas/chroma/v3"
)

// Chroma's lexers backtrack, so crafted code can take quadratic time or worse.
// A document gets some seconds, and for each byte of code many times what ordinary
// code needs.
const (
	timePerDocument = 3 * time.Second
	timePerByte     = 50 * time.Microsecond
)

var errTooSlow = errors.New("it takes too long to colour, and so the blocks after it are plain too")

// lexing cuts the code of one document into tokens.
type lexing struct {
	lexers map[string]chroma.Lexer // by language; nil if unknown
	// overtime is how much longer the blocks have taken than their bytes allow.
	overtime time.Duration
}

// tokens spell out text and a final newline. They are nil for an unknown language, and
// after the block that took too long.
func (l *lexing) tokens(ctx context.Context, language, text string) (tokens []chroma.Token, err error) {
	if l.overtime > timePerDocument {
		return nil, nil
	}
	lexer, ok := l.lexers[language]
	if !ok && language != "" {
		if lexer = findLexer(language); l.lexers == nil {
			l.lexers = map[string]chroma.Lexer{}
		}
		l.lexers[language] = lexer
	}
	if lexer == nil || text == "" {
		return nil, nil
	}
	text += "\n"
	// The first use of a lexer compiles it, which is not the document's doing.
	all, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return nil, err
	}

	started, before, done := time.Now(), l.overtime, 0
	isLate := func() bool {
		l.overtime = max(0, before+time.Since(started)-time.Duration(done)*timePerByte)
		return l.overtime > timePerDocument
	}
	defer func() {
		if problem := recover(); problem != nil { // how chroma's iterators fail
			tokens, err = nil, fmt.Errorf("the lexer failed: %.100v", problem)
		}
		if isLate() {
			tokens, err = nil, errTooSlow
		}
	}()
	for token := range all {
		if ctx.Err() != nil || isLate() {
			return nil, ctx.Err()
		}
		if !strings.HasPrefix(text[done:], token.Value) {
			break
		}
		end := done + len(token.Value)
		if last := len(tokens) - 1; last >= 0 && tokens[last].Type == token.Type {
			tokens[last].Value = text[done-len(tokens[last].Value) : end]
		} else if end > done {
			tokens = append(tokens, chroma.Token{Type: token.Type, Value: text[done:end]})
		}
		done = end
	}
	if done < len(text) {
		return nil, fmt.Errorf("the lexer for %s would change its text", lexer.Config().Name)
	}
	return tokens, nil
}
