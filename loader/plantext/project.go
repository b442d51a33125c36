package plantext

import "slices"

// This file tells Atlantis's projects apart, and knows one again when it is planned a second time.

// place is a folder and a workspace. Only Atlantis gives the workspace.
type place struct{ dir, workspace string }

// project has no name unless atlantis.yaml gives it one. Two at one place may well be two environments, with other variable files.
type project struct {
	place
	name string
}

// title tells the projects of one folder apart by their workspace, or else by their name.
func (p project) title() string {
	if p.workspace != "" && p.workspace != "default" {
		return p.dir + ":" + p.workspace
	} else if p.name != "default" && !containsAny(p.dir, p.name) {
		return p.dir + ":" + p.name
	}
	return p.dir
}

// titleOf gives each project a title of its own. The only project at a place is still the same one once it gains or loses its name, as when
// a failed plan is mended by adding an atlantis.yaml.
func (r *roll) titleOf(job string, p project) string {
	if p.workspace == "" || len(r.named) > 4*maxPlans {
		return p.title()
	}
	if r.projects == nil {
		r.projects, r.named = map[place]map[string]string{}, map[string]string{}
	}
	there, title := r.projects[p.place], p.title()
	if known, isKnown := there[p.name]; isKnown {
		return known
	} else if there == nil {
		there = map[string]string{}
		r.projects[p.place] = there
	}
	if other, isTaken := r.named[title]; isTaken && (p.name != "" && other != "" || len(there) > 1) {
		title += ":" + p.name
	}
	if len(there) == 1 {
		for name, earlier := range there {
			if (p.name == "" || name == "") && r.of(runKey{job, earlier}).failedAt > 0 {
				title = earlier
			}
		}
	}
	there[p.name], r.named[title] = title, p.name
	return title
}

// withoutRetried drops what a project printed before it failed, if it was planned again.
func (r *roll) withoutRetried(drafts []*draft) []*draft {
	last := map[*run]*draft{}
	for _, d := range drafts {
		last[d.run] = d
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool {
		_, isProject := r.named[d.name]
		return isProject && d.failed && d.run != nil && last[d.run] != d
	})
}
