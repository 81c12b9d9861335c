package site_test

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/site"
)

func TestBuildingNoSiteIsAnError(t *testing.T) {
	builder := site.Builder{Write: func(string, []byte) error { return nil }}
	for name, s := range map[string]*site.Site{
		"nil":            nil,
		"not opened":     {Pages: []*site.Page{{Path: "a.dj"}}},
		"no file system": site.Open(nil, site.Options{}),
	} {
		if err := builder.Build(t.Context(), s); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
