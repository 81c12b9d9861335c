package lsp

// These are the parts of the protocol's types, version 3.17, that the server uses.

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

// textDocument serves for an identifier, with or without a version, and an item.
type textDocument struct {
	URI     string `json:"uri"`
	Version *int   `json:"version"`
	Text    string `json:"text,omitempty"`
}

// documentParams has the fields of all the messages about one document.
type documentParams struct {
	TextDocument   textDocument
	Position       position
	Range          span
	NewName        string
	ContentChanges []struct {
		Range *span
		Text  string
	}
	Context struct {
		IncludeDeclaration bool
		Only               []string
	}
}

type workspaceFolder struct{ URI string }

type initializeParams struct {
	RootURI          string
	WorkspaceFolders []workspaceFolder
	Capabilities     clientCapabilities
}

type clientCapabilities struct {
	Workspace struct {
		ApplyEdit             bool
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
		WorkspaceEdit         struct{ ResourceOperations []string }
	}
	TextDocument struct {
		CodeAction     struct{ CodeActionLiteralSupport *struct{} }
		DocumentSymbol struct{ HierarchicalDocumentSymbolSupport bool }
	}
}

type foldersParams struct {
	Event struct{ Added, Removed []workspaceFolder }
}

type renameFilesParams struct {
	Files []struct{ OldURI, NewURI string }
}

type diagnostic struct {
	Range    span   `json:"range"`
	Severity int    `json:"severity"`
	Code     string `json:"code,omitempty"`
	Source   string `json:"source"`
	Message  string `json:"message"`
	Tags     []int  `json:"tags,omitempty"`
}

type showMessageParams struct {
	Type    int    `json:"type"` // numbered as severities are
	Message string `json:"message"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"`
	DocumentChanges []documentChange      `json:"documentChanges,omitempty"`
}

// documentChange is the edits of a document, or the renaming of a file.
type documentChange struct {
	TextDocument *textDocument `json:"textDocument,omitempty"`
	Edits        []textEdit    `json:"edits,omitempty"`
	Kind         string        `json:"kind,omitempty"`
	OldURI       string        `json:"oldUri,omitempty"`
	NewURI       string        `json:"newUri,omitempty"`
}

// codeAction is a CodeAction, or with Command a Command.
type codeAction struct {
	Title       string         `json:"title"`
	Kind        string         `json:"kind,omitempty"`
	Diagnostics []diagnostic   `json:"diagnostics,omitempty"`
	IsPreferred bool           `json:"isPreferred,omitempty"`
	Edit        *workspaceEdit `json:"edit,omitempty"`
	Command     string         `json:"command,omitempty"`
	Arguments   []pendingEdit  `json:"arguments,omitempty"`
}

// pendingEdit is the argument of applyCommand: an edit, and the version that it was made for.
type pendingEdit struct {
	TextDocument textDocument   `json:"textDocument"`
	Edit         *workspaceEdit `json:"edit"`
}

type commandParams struct {
	Command   string
	Arguments []pendingEdit
}

// symbol is a DocumentSymbol, or with Location a SymbolInformation.
type symbol struct {
	Name           string    `json:"name"`
	Kind           int       `json:"kind"`
	Range          *span     `json:"range,omitempty"`
	SelectionRange *span     `json:"selectionRange,omitempty"`
	Children       []symbol  `json:"children,omitempty"`
	Location       *location `json:"location,omitempty"`
	ContainerName  string    `json:"containerName,omitempty"`
}

type foldingRange struct {
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
}

type markupContent struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hover struct {
	Contents markupContent `json:"contents"`
	Range    span          `json:"range"`
}

type renamable struct {
	Range       span   `json:"range"`
	Placeholder string `json:"placeholder"`
}

type completionItem struct {
	Label      string   `json:"label"`
	Kind       int      `json:"kind"`
	Detail     string   `json:"detail,omitempty"`
	FilterText string   `json:"filterText,omitempty"`
	TextEdit   textEdit `json:"textEdit"`
}

const (
	severityError   = 1
	severityWarning = 2
	severityHint    = 4
	tagUnnecessary  = 1

	symbolString = 15

	completionFile      = 17
	completionReference = 18
	completionFolder    = 19

	quickFix = "quickfix"
	fixAll   = "source.fixAll"

	applyCommand = "djot-lsp.applyFix"

	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

// serverCapabilities is a format that takes the value of codeActionProvider.
const serverCapabilities = `{
	"positionEncoding": "utf-16",
	"textDocumentSync": {"openClose": true, "change": 2, "save": true},
	"codeActionProvider": %s,
	"executeCommandProvider": {"commands": ["` + applyCommand + `"]},
	"completionProvider": {"triggerCharacters": ["@", "#", "^", "[", "(", "/"]},
	"definitionProvider": true,
	"documentFormattingProvider": true,
	"documentSymbolProvider": true,
	"foldingRangeProvider": true,
	"hoverProvider": true,
	"referencesProvider": true,
	"renameProvider": {"prepareProvider": true},
	"workspace": {
		"workspaceFolders": {"supported": true, "changeNotifications": true},
		"fileOperations": {"willRename": {"filters": [{"scheme": "file", "pattern": {"glob": "**/*"}}]}}
	}
}`

const watchFiles = `{"registrations": [{
	"id": "files",
	"method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.{dj,djot,md,markdown,bib,bibtex,json,yaml,yml,toml}"}]}
}]}`
