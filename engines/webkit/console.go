package webkit

import (
	"strings"

	"github.com/jr-runner/jr/bidi"
)

type consoleMessage struct {
	Source, Level, Type, Text, URL string
	Line, Column                   int
	RepeatCount                    int
	Parameters                     []remoteObject
	// StackTrace counts lines and columns from 1.
	StackTrace bidi.StackTrace
}

func (t *tab) listenToConsole() {
	on(t, "Console.messageAdded", func(e struct{ Message consoleMessage }) {
		t.lastMessage = e.Message
		for range min(max(1, e.Message.RepeatCount), 1000) {
			t.relay(e.Message)
		}
	})
	on(t, "Console.messageRepeatCountUpdated", func(struct{}) { t.relay(t.lastMessage) })
	// A blob or data URL that would not display becomes a download, which the gate never sees.
	local := map[string]string{}
	on(t, "Network.responseReceived", func(e struct {
		RequestID, Type string
		Response        struct{ URL string }
	},
	) {
		if e.Type == "Document" && !strings.HasPrefix(e.Response.URL, "http") {
			clear(local)
			local[e.RequestID] = e.Response.URL
		}
	})
	on(t, "Network.loadingFailed", func(e struct{ RequestID, ErrorText string }) {
		if url, ok := local[e.RequestID]; ok && e.ErrorText == "Frame load interrupted" {
			emit(t.adapter, bidi.DownloadWillBegin, bidi.NavigationInfo{Context: t.id, URL: url})
		}
	})
}

func (t *tab) relay(m consoleMessage) {
	entry := bidi.LogEntry{Text: m.Text, Source: bidi.Target{Context: t.id}}
	entry.StackTrace.CallFrames = []bidi.StackFrame{{URL: m.URL, LineNumber: m.Line - 1, ColumnNumber: m.Column - 1}}
	for i, call := range m.StackTrace.CallFrames {
		if call.LineNumber, call.ColumnNumber = call.LineNumber-1, call.ColumnNumber-1; i == 0 {
			entry.StackTrace.CallFrames[0].FunctionName = call.FunctionName
		} else {
			entry.StackTrace.CallFrames = append(entry.StackTrace.CallFrames, call)
		}
	}
	for _, parameter := range m.Parameters {
		entry.Args = append(entry.Args, parameter.BiDi())
	}
	switch {
	case m.Text == t.marker && len(entry.Args) == 3:
		t.announceFileDialog(m.Parameters[1], string(m.Parameters[2].Value) == "true")
		return
	case m.Text == t.marker && len(entry.Args) == 4:
		t.handleBootstrapMessage(entry.Args[1].Text(), entry.Args[2].Text(), entry.Args[3].Text())
		return
	case m.Source == "console-api" && m.Type == "log":
		entry.Type, entry.Method = "console", strings.TrimSuffix(m.Level, "ing")
	case m.Source == "console-api":
		entry.Type, entry.Method = "console", m.Type
	case m.Source == "javascript" && m.Level == "error" && isException(m.Text):
		entry.Type, entry.Text = "javascript", strings.TrimPrefix(m.Text, "Unhandled Promise Rejection: ")
	default:
		return
	}
	emit(t.adapter, bidi.LogEntryAdded, entry)
}

// isException tells what a script threw from WebKit's own remarks on failed loads, which share its source.
func isException(text string) bool {
	return !strings.HasPrefix(text, "Fetch API cannot load ") && !strings.HasPrefix(text, "XMLHttpRequest cannot load ")
}

func (t *tab) handleBootstrapMessage(kind, text, extra string) {
	switch kind {
	case "download":
		emit(t.adapter, bidi.DownloadWillBegin, bidi.NavigationInfo{Context: t.id, URL: text, SuggestedFilename: extra})
	case "history":
		t.navigationCount++
		emit(t.adapter, bidi.HistoryUpdated, bidi.NavigationInfo{Context: t.id, URL: text})
	default:
		t.dialog = true
		emit(t.adapter, bidi.UserPromptOpened, bidi.UserPrompt{Context: t.id, Type: kind, Message: text, DefaultValue: extra})
	}
}
