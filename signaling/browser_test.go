package signaling_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
	"github.com/rooftop/rooftop/signaling/web"
)

const page = `<script src="wasm_exec.js"></script><script>
const go = new Go();
WebAssembly.instantiateStreaming(fetch("test.wasm"), go.importObject).then(r => go.run(r.instance));
</script>`

func TestBrowserOutlivesADeadServerAndARestart(t *testing.T) {
	if os.Getenv("ROOFTOP_FULL") == "" {
		t.Skip("runs with ROOFTOP_FULL=1")
	}
	rig.Need(t, "chromium")
	dir, address := t.TempDir(), rig.FreeAddress(t)
	build := exec.Command("sh", "-c", `GOOS=js GOARCH=wasm go build -o "$0/test.wasm" ./testdata/browser && cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$0"`, dir)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	rig.Check(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o600))
	files, err := web.New(os.DirFS(dir))
	rig.Check(t, err)
	serve := func() *server.Server {
		l, err := net.Listen("tcp", address)
		rig.Check(t, err)
		s := server.New(server.Config{Web: files})
		go func() { _ = s.Serve(l) }()
		t.Cleanup(s.Close)
		return s
	}
	first := serve()
	ann := rig.NewPlayer(t, "http://"+address+"/prefix").Open(signaling.Settings{Password: "pw"})

	// The browser's helpers outlive it by a moment, and still write to its profile.
	profile, err := os.MkdirTemp("", "rooftop-chromium")
	rig.Check(t, err)
	t.Cleanup(func() { rig.Eventually(t, "the profile to go", func() bool { return os.RemoveAll(profile) == nil }) })
	words := []string{
		"chromium", "--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-logging=stderr", "--remote-debugging-port=0",
		"--user-data-dir=" + profile, ann.Invite().String() + "?http://" + rig.FreeAddress(t),
	}
	if os.Geteuid() == 0 {
		words = append(words, "--no-sandbox")
	}
	defer rig.Start(t, words...).Stop(syscall.SIGTERM)

	browser := rig.Next[signaling.Arrived](ann).Member
	ann.Echo(browser)
	first.Close()
	serve()
	ann.Echo(browser)
}
