//go:build !js

package play

// followTab has nothing to follow: a window's timers run on when it is out of sight.
func (*Seat) followTab() (stop func()) { return func() {} }
