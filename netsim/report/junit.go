package report

import (
	"encoding/xml"
	"io"
	"strings"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    float64       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes one test case for each scenario. One without a verdict is an error, not a failure.
func WriteJUnit(w io.Writer, all []*Summary) error {
	suite := junitSuite{Name: "netsim", Tests: len(all)}
	for _, s := range all {
		c := junitCase{Name: s.Scenario.Name, Class: "netsim." + s.engine(), File: s.Scenario.File, Time: round(s.Elapsed.Seconds()), Output: s.Text()}
		var lines []string
		for _, run := range s.listed {
			lines = append(lines, s.explain(run)...)
		}
		switch s.Verdict() {
		case Failed:
			suite.Failures++
			c.Failure = &junitProblem{describe(s.Scenario, s.worst.Failures[0]), strings.Join(lines, "\n")}
		case Inconclusive:
			suite.Errors++
			c.Error = &junitProblem{lines[0], strings.Join(lines, "\n")}
		}
		suite.Time, suite.Cases = round(suite.Time+c.Time), append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
