// Package clipboard copies and pastes text in the background, since the system may take its
// time or ask the player first.
package clipboard

// Result is the end of a copy or a paste.
type Result struct {
	Text string
	Err  error
}

// Read fetches the clipboard's text.
func Read() <-chan Result {
	done := make(chan Result, 1)
	go func() {
		text, err := read()
		done <- Result{text, err}
	}()
	return done
}

// Write puts text on the clipboard.
func Write(text string) <-chan Result {
	done := make(chan Result, 1)
	go func() { done <- Result{text, write(text)} }()
	return done
}
