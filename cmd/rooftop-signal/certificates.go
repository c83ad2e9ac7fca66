package main

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/time/rate"
)

// tlsConfig gives nil for plain HTTP. It offers HTTP/1.1 only, since WebSockets take over their connection.
func (o *options) tlsConfig(log *slog.Logger) (*tls.Config, error) {
	switch {
	case o.certFile != "":
		files := &certificateFiles{cert: o.certFile, key: o.keyFile, log: log}
		if err := files.load(); err != nil {
			return nil, fmt.Errorf("cannot load --tls-cert and --tls-key: %w", err)
		}
		return &tls.Config{GetCertificate: files.get, NextProtos: []string{"http/1.1"}}, nil
	case o.domain != "":
		return o.acmeConfig(log)
	}
	return nil, nil
}

// acmeConfig proves the domain on the TLS port itself, so no other port need be open.
func (o *options) acmeConfig(log *slog.Logger) (*tls.Config, error) {
	dir := o.dataDir
	if dir == "" {
		base, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("--domain needs --data-dir to keep its certificate in: %w", err)
		}
		dir = filepath.Join(base, "rooftop-signal")
	}
	// Without its cache, every restart would ask for a new certificate, and soon be refused for a week.
	if err := checkWritable(dir); err != nil {
		return nil, fmt.Errorf("cannot keep certificates in --data-dir: %w", err)
	}
	manager := &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(o.domain),
		Cache:      autocert.DirCache(dir),
		Client:     &acme.Client{DirectoryURL: o.acmeURL},
	}
	log.Info("the certificate is fetched at the first visit, and renewed in time", "domain", o.domain, "authority", o.acmeURL, "folder", dir)
	complaints := rate.Sometimes{Interval: time.Minute}
	get := func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		cert, err := manager.GetCertificate(hello)
		if err != nil && strings.EqualFold(hello.ServerName, o.domain) {
			complaints.Do(func() {
				log.Error("no certificate: check that the domain points here and that TCP 443 is open", "error", err)
			})
		}
		return cert, err
	}
	return &tls.Config{GetCertificate: get, NextProtos: []string{"http/1.1", acme.ALPNProto}}, nil
}

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return err
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// rereadAfter is how soon a renewed certificate is in use.
const rereadAfter = time.Minute

type certificateFiles struct {
	cert, key string
	log       *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	read    time.Time
}

func (f *certificateFiles) load() error {
	f.read = time.Now()
	pair, err := tls.LoadX509KeyPair(f.cert, f.key)
	if err == nil {
		f.current = &pair
	}
	return err
}

func (f *certificateFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.read) > rereadAfter {
		if err := f.load(); err != nil {
			f.log.Warn("cannot read the certificate again; keeping the one in use", "error", err)
		}
	}
	return f.current, nil
}
