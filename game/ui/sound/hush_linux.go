package sound

import "github.com/ebitengine/purego"

// hushDrivers keeps ALSA and its JACK plugin from printing a screenful on standard error for the
// devices that they cannot open. The failure still reaches [Speaker.Err].
func hushDrivers() {
	ignore := purego.NewCallback(func() {})
	for library, setter := range map[string]string{"libasound.so.2": "snd_lib_error_set_handler", "libjack.so.0": "jack_set_error_function"} {
		// A library that is not installed prints nothing.
		if handle, err := purego.Dlopen(library, purego.RTLD_LAZY); err == nil {
			var setHandler func(uintptr)
			purego.RegisterLibFunc(&setHandler, handle, setter)
			setHandler(ignore)
		}
	}
}
