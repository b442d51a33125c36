package git

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"sync"
)

// server is one git process that answers any number of questions. It starts when it is first asked.
type server struct {
	dir  string
	args []string

	mutex     sync.Mutex
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
	closed    bool
}

// ask sends a question, and has read take the whole answer.
func (s *server) ask(question string, read func(*bufio.Reader) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.start(); err != nil {
		return err
	}
	_, err := io.WriteString(s.questions, question)
	if err == nil {
		err = read(s.answers)
	}
	if err != nil { // The rest of the answer may still be on its way.
		s.stop()
	}
	return err
}

// fields is ask for a command with -z, whose answer has a known number of fields.
func (s *server) fields(question string, count int) (fields []string, err error) {
	err = s.ask(question+"\x00", func(answer *bufio.Reader) error {
		for range count {
			field, err := answer.ReadString(0)
			if err != nil {
				return err
			}
			fields = append(fields, strings.TrimSuffix(field, "\x00"))
		}
		return nil
	})
	return fields, err
}

func (s *server) start() (err error) {
	if s.closed {
		return fs.ErrClosed
	}
	if s.process != nil {
		return nil
	}
	process := command(context.Background(), s.dir, s.args...)
	process.Env = append(process.Env, "GIT_FLUSH=1")
	if s.questions, err = process.StdinPipe(); err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.answers = process, bufio.NewReader(output)
	return nil
}

func (s *server) stop() {
	if s.process != nil {
		_ = s.questions.Close() // Where git is a wrapper script, this is what ends the real one.
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
		s.process = nil
	}
}

func (s *server) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stop()
	s.closed = true
}
