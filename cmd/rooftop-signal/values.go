package main

import (
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/idna"
)

// value is a flag that is read by a function.
type value struct {
	set  func(string) error
	text string
}

func (v value) Set(text string) error { return v.set(strings.TrimSpace(text)) }
func (v value) String() string        { return v.text }

// one is a flag for a single value, whose default is what it holds now.
func one[T comparable](target *T, parse func(string) (T, error)) flag.Value {
	v := value{set: func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}
	if *target != *new(T) {
		v.text = fmt.Sprint(*target)
	}
	return v
}

// many is a flag for a list, which may be repeated or have commas.
func many[T any](target *[]T, parse func(string) (T, error)) flag.Value {
	return value{set: func(text string) error {
		for item := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
			parsed, err := parse(item)
			if err != nil {
				return err
			}
			*target = append(*target, parsed)
		}
		return nil
	}}
}

// toggle is a flag that needs no value.
type toggle struct{ on *bool }

func (toggle) IsBoolFlag() bool { return true }
func (toggle) String() string   { return "" }

func (t toggle) Set(text string) (err error) {
	*t.on, err = strconv.ParseBool(text)
	return want(err == nil, "true or false")
}

func want(ok bool, what string) error {
	if ok {
		return nil
	}
	return errors.New("want " + what)
}

// parseText refuses what an unset shell variable leaves: nothing if it was quoted, and else the next
// flag. As an access key, either would quietly open the server to everybody.
func parseText(text string) (string, error) {
	return text, want(text != "" && !strings.HasPrefix(text, "--"), "a value, which does not begin with --")
}

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(text)
	return n, want(err == nil && n > 0 && n <= 1e7, "a whole number from 1 to 10000000")
}

func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	return d, want(err == nil && d >= 0, "a time with its unit, such as 5s")
}

func parseLevel(text string) (level slog.Level, err error) {
	err = level.UnmarshalText([]byte(text))
	return level, want(err == nil, "debug, info, warn or error")
}

func parseListen(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	_, port, _ := net.SplitHostPort(text)
	_, err := strconv.ParseUint(port, 10, 16)
	return text, want(err == nil, "HOST:PORT or a port, such as 127.0.0.1:8080")
}

func parsePrivateListen(text string) (string, error) {
	address, err := parseListen(text)
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	return address, err
}

const off = "off"

func parseSTUN(text string) (string, error) {
	if strings.EqualFold(text, off) {
		return off, nil
	}
	return parseListen(text)
}

func parsePublicIP(text string) (netip.Addr, error) {
	ip, err := netip.ParseAddr(text)
	return ip.Unmap(), want(err == nil && !ip.IsUnspecified() && !ip.IsMulticast(), "the IP address at which players reach this machine")
}

func parseNetwork(text string) (netip.Prefix, error) {
	if ip, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(ip, ip.BitLen()), nil
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix, want(err == nil, "an IP address or a network, such as 10.0.0.0/8")
}

func parseOrigin(text string) (string, error) {
	if text == "*" {
		return text, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme == "" {
		return "", want(false, "a site such as https://example.org, or *")
	}
	// Browsers leave the usual port out.
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme]), nil
}

func parseDomain(text string) (string, error) {
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(text, "."))
	_, notIP := netip.ParseAddr(name)
	return name, want(err == nil && notIP != nil && strings.Contains(name, "."), "a domain name alone, such as play.example.org")
}
