package shell

import (
	"os"
	"strconv"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"planwalk/tui/widget"
)

// Look is how the user wants the explorer drawn.
type Look struct {
	// Theme is "light" or "dark". With any other, the terminal is asked for its background.
	Theme string
	// ASCII leaves out box drawing, and keeps the terminal's cursor on the selection for a screen reader to follow.
	ASCII bool
}

// LookFromEnvironment reads the variables that --theme and --ascii set.
func LookFromEnvironment() Look {
	ascii, _ := strconv.ParseBool(os.Getenv("PLANWALK_ASCII"))
	return Look{os.Getenv("PLANWALK_THEME"), ascii}
}

// terminal is what is known of the user's terminal, and what is next sent to it.
type terminal struct {
	look            Look
	width, height   int
	lightBackground bool
	profile         colorprofile.Profile
	screen          widget.Screen
	Frame           string
	commands        []tea.Cmd
}

// AskBackground is the first command. It is nil if the user has chosen a theme.
func (t *terminal) AskBackground() tea.Cmd {
	if t.look.Theme == "light" || t.look.Theme == "dark" {
		return nil
	}
	return tea.RequestBackgroundColor
}

var wheelLines = map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}

// notice takes what the terminal reports of itself and of the mouse.
func (t *terminal) notice(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		t.width, t.height = max(0, msg.Width), max(0, msg.Height)
	case tea.BackgroundColorMsg:
		t.lightBackground = !msg.IsDark()
	case tea.ColorProfileMsg:
		t.profile = msg.Profile
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft {
			t.screen.Click(msg.X, msg.Y)
		}
	case tea.MouseMotionMsg:
		if msg.Button == tea.MouseLeft {
			t.screen.Drag(msg.X, msg.Y)
		}
	case tea.MouseWheelMsg:
		if lines, vertical := wheelLines[msg.Button]; vertical {
			t.screen.Wheel(msg.X, msg.Y, lines)
		}
	}
}

func (t *terminal) theme() *widget.Theme {
	switch {
	case t.profile < colorprofile.ANSI:
		return &widget.Theme{}
	case t.profile == colorprofile.ANSI:
		return &widget.Basic
	case t.look.Theme == "light" || t.lightBackground && t.look.Theme != "dark":
		return &widget.Light
	}
	return &widget.Dark
}

func (t *terminal) paint(draw func(widget.Canvas)) {
	if draw(t.screen.Reset(t.width, t.height)); t.look.ASCII {
		t.screen.ToASCII()
	}
	t.Frame = t.screen.Render(t.theme())
}

// View implements tea.Model.
func (t *terminal) View() tea.View {
	view := tea.View{Content: t.Frame, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if t.look.ASCII {
		view.Cursor = tea.NewCursor(t.screen.Caret())
	}
	return view
}

func (t *terminal) do(command tea.Cmd) { t.commands = append(t.commands, command) }

func (t *terminal) quit() { t.do(tea.Quit) }
