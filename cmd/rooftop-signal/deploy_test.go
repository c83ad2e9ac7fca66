package main

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
)

func readDeployed(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("../../signaling/deploy", name))
	rig.Check(t, err)
	return string(data)
}

func TestDeploymentsSetOnlyVariablesThatExist(t *testing.T) {
	flags, _ := new(options).define()
	for _, file := range []string{"Dockerfile", "compose.yaml", "rooftop-signal.service", "../../docs/self-hosting.md"} {
		for _, name := range regexp.MustCompile(`ROOFTOP_[A-Z_]+`).FindAllString(readDeployed(t, file), -1) {
			if flags.Lookup(flagName(name)) == nil {
				t.Errorf("%s sets %s", file, name)
			}
		}
	}
}

// The shipped configuration runs with its ports and temporary files moved, and under a prefix.
func TestNginxWithTwoInstancesSurvivesTheDeathOfEach(t *testing.T) {
	t.Parallel()
	rig.Need(t, "nginx")
	dir, front, redis := t.TempDir(), rig.FreeAddress(t), rig.FreeAddress(t)
	rig.StartRedis(t, redis)
	secure := writeCertificate(t, filepath.Join(dir, "certs"))
	backs := []string{rig.FreeAddress(t), rig.FreeAddress(t)}
	start := func(back string) *rig.Program {
		p, url := startServer(t, "--listen", back, "--redis", "redis://"+redis, "--trusted-proxy", "127.0.0.1")
		rig.Eventually(t, "readiness", func() bool { status, _ := fetch(t, nil, url+"/readyz"); return status == http.StatusOK })
		return p
	}
	instances := []*rig.Program{start(backs[0]), start(backs[1])}

	temporary := ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += kind + "_temp_path temporary;"
	}
	config := strings.NewReplacer("listen 443", "listen "+front, "127.0.0.1:8081", backs[0], "127.0.0.1:8082", backs[1],
		"location / {", "location /rooftop/ {", "http {", "http {"+temporary).Replace(readDeployed(t, "nginx.conf"))
	rig.Check(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	nginx := rig.Start(t, "nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; pid nginx.pid;")
	defer nginx.Stop(syscall.SIGTERM) // Killed, it would leave its workers.
	rig.AwaitTCP(t, front)

	player := func() *rig.Player {
		p := rig.NewPlayer(t, "https://"+front+"/rooftop")
		p.TLS = secure
		return p
	}
	ann := player().Open(signaling.Settings{})
	ben := player().Join(ann.Code(), "")
	if _, page := fetch(t, secure, ann.Invite().String()); !strings.Contains(page, "rooftop join "+ann.Invite().String()) {
		t.Errorf("the invite opens:\n%s", page)
	}
	for i, instance := range instances {
		instance.Stop(os.Kill)
		ann.Reach(ben)
		player().Join(ann.Code(), "").Reach(ann)
		start(backs[i])
	}
}
