package ast

// MetaValue is a value in a document's metadata.
type MetaValue interface {
	Node
	metaValue()
}

// MetaMap is a mapping. Traversals and writers take its keys in sorted order.
type MetaMap map[string]MetaValue

// MetaList is a sequence.
type MetaList []MetaValue

// MetaBool is true or false.
type MetaBool bool

// MetaString is text without markup.
type MetaString string

// MetaInlines is a line of formatted text.
type MetaInlines []Inline

// MetaBlocks is formatted text with paragraphs.
type MetaBlocks []Block

// Text returns the plain text of the value at key. The result is false if the
// key is missing or holds a list or a mapping.
func (m MetaMap) Text(key string) (text string, ok bool) {
	switch value := m[key].(type) {
	case nil, MetaList, MetaMap:
		return "", false
	default:
		return PlainText(value), true
	}
}

// Bool returns the value at key if it is a boolean, or the text "true" or
// "false".
func (m MetaMap) Bool(key string) (value, ok bool) {
	text, _ := m.Text(key)
	return text == "true", text == "true" || text == "false"
}

// List returns the items at key. A single value counts as a list of one, as
// with "author", and a missing key as an empty list.
func (m MetaMap) List(key string) MetaList {
	switch value := m[key].(type) {
	case nil:
		return nil
	case MetaList:
		return value
	default:
		return MetaList{value}
	}
}

// Strings returns the plain text of each item that [MetaMap.List] returns.
func (m MetaMap) Strings(key string) []string {
	var texts []string
	for _, item := range m.List(key) {
		texts = append(texts, PlainText(item))
	}
	return texts
}

// Map returns the mapping at key, or nil, in which every key is missing.
func (m MetaMap) Map(key string) MetaMap {
	inner, _ := m[key].(MetaMap)
	return inner
}

func (MetaMap) node()     {}
func (MetaList) node()    {}
func (MetaBool) node()    {}
func (MetaString) node()  {}
func (MetaInlines) node() {}
func (MetaBlocks) node()  {}

func (MetaMap) metaValue()     {}
func (MetaList) metaValue()    {}
func (MetaBool) metaValue()    {}
func (MetaString) metaValue()  {}
func (MetaInlines) metaValue() {}
func (MetaBlocks) metaValue()  {}
