package options

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Bounds that keep arithmetic on the values from overflowing.
const (
	maxShift   = 100
	maxColumns = 1_000_000
)

// setter takes the argument of a flag. Its error says what the flag wants.
type setter = func(value string) error

var errEmpty = errors.New("want a value that is not empty")

func anyText(field *string) setter {
	return func(value string) error {
		*field = value
		return nil
	}
}

// text refuses "", which mostly comes from a shell variable that is not set.
func text(field *string) setter {
	return func(value string) error {
		if *field = value; value == "" {
			return errEmpty
		}
		return nil
	}
}

func list(field *[]string) setter {
	return func(value string) error {
		*field = append(*field, "")
		return text(&(*field)[len(*field)-1])(value)
	}
}

// toggle takes --flag, and as in pandoc --flag=true and --flag=false.
func toggle(field *bool) setter {
	return func(value string) (err error) {
		if *field, err = strconv.ParseBool(value); err != nil {
			return errors.New("want true, false or no value")
		}
		return nil
	}
}

func number(field *int, least, most int) setter {
	return func(value string) (err error) {
		if *field, err = strconv.Atoi(value); err != nil || *field < least || *field > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func words(list string) func() []string { return func() []string { return strings.Fields(list) } }

// duration takes a bare number as seconds.
func duration(field *time.Duration) setter {
	return func(value string) (err error) {
		if *field, err = time.ParseDuration(value); err != nil && strings.Trim(value, "0123456789.") == "" {
			*field, err = time.ParseDuration(value + "s")
		}
		if err != nil || *field < 0 {
			return errors.New("want a time such as 30s, 500ms or 2m")
		}
		return nil
	}
}

// sizeUnits are the letters of the powers of 1024.
const sizeUnits = "KMGT"

// size takes 200M, 200MB and 200MiB alike.
func size(field *int64) setter {
	return func(value string) error {
		digits, scale := strings.TrimSuffix(strings.ToUpper(value), "B"), 1.0
		for i, unit := range sizeUnits {
			if rest, ok := strings.CutSuffix(strings.TrimSuffix(digits, "I"), string(unit)); ok {
				digits, scale = rest, math.Pow(1024, float64(i+1))
				break
			}
		}
		count, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if bytes := count * scale; err == nil && bytes >= 1 && bytes <= 1<<60 {
			*field = int64(bytes)
			return nil
		}
		return errors.New("want a size such as 500K, 200M or 2G")
	}
}

// FormatSize returns a number of bytes in the largest unit that is exact.
func FormatSize(bytes int64) string {
	unit := "bytes"
	for _, letter := range sizeUnits {
		if bytes%1024 != 0 {
			break
		}
		bytes, unit = bytes/1024, string(letter)+"iB"
	}
	return fmt.Sprint(bytes, " ", unit)
}

func (p *parser) setPandocAPI(value string) error {
	version, err := pandocjson.ParseVersion(value)
	if err != nil {
		return errors.New("want 1.23, for pandoc 3, or 1.22, for pandoc 2")
	}
	p.PandocAPI = &version
	return nil
}

func (p *parser) setWrap(value string) (err error) {
	if p.Wrap, err = writer.ParseWrap(value); err != nil {
		return errors.New("want auto, none or preserve")
	}
	return nil
}

func (p *parser) filter(kind FilterKind) setter {
	return func(name string) error {
		p.Filters = append(p.Filters, Filter{Kind: kind})
		return text(&p.Filters[len(p.Filters)-1].Name)(name)
	}
}

func (p *parser) addCiteproc(value string) error {
	var on bool
	err := toggle(&on)(value)
	if on {
		p.Filters = append(p.Filters, Filter{Kind: Citeproc})
	}
	return err
}

func (p *parser) math(method writer.HTMLMath) setter {
	return func(url string) error {
		p.Math, p.MathURL = method, url
		return nil
	}
}

// query lets --help win over whatever else is asked.
func (p *parser) query(query Query) setter {
	return func(string) error {
		if p.Query != Help {
			p.Query = query
		}
		return nil
	}
}

func (p *parser) queryOf(query Query) setter {
	return func(subject string) error {
		p.querySubject = subject
		return p.query(query)("")
	}
}

// addMetadata does as pandoc: a value is a boolean or else a string, never
// markup, and a key that comes again makes a list.
func (p *parser) addMetadata(field string) error {
	key, value := field, ast.MetaValue(ast.MetaBool(true))
	if i := strings.IndexAny(field, "=:"); i >= 0 {
		switch key = field[:i]; field[i+1:] {
		case "true", "True", "TRUE":
		case "false", "False", "FALSE":
			value = ast.MetaBool(false)
		default:
			value = ast.MetaString(strings.ToValidUTF8(field[i+1:], "\uFFFD"))
		}
	}
	if key == "" {
		return errors.New("want KEY or KEY=VALUE")
	}
	if earlier := p.Metadata.List(key); len(earlier) > 0 {
		value = append(earlier, value)
	}
	p.setMetadata(key, value)
	return nil
}

func (p *parser) setMetadata(key string, value ast.MetaValue) {
	if p.Metadata == nil {
		p.Metadata = ast.MetaMap{}
	}
	p.Metadata[key] = value
}
