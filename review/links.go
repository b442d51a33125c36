package review

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/files"
	"planwalk/loader/git"
)

// Links finds a file in its repository, and on that repository's web site. It calls no server.
type Links struct {
	// dir is the folder that was reviewed, and top that of the repository. Both are absolute.
	dir, top string
	// site is nil if the address is not known.
	site           *url.URL
	commit, branch string
	// listed holds the files that git has or would add, relative to dir, and is nil without git. edited are relative to top.
	listed, edited map[string]bool
}

// FindLinks takes the repository's address from the one given, or else from a CI system's variables, or else from git's origin.
// With no folder it is nil, which gives no links.
func FindLinks(ctx context.Context, dir, address string, getenv func(string) string) *Links {
	if dir == "" {
		return nil
	}
	l := &Links{commit: cmp.Or(getenv("GITHUB_SHA"), getenv("CI_COMMIT_SHA"))}
	l.dir, _ = filepath.Abs(dir)
	l.top, _ = filepath.Abs(cmp.Or(getenv("GITHUB_WORKSPACE"), getenv("CI_PROJECT_DIR"), "."))
	if repository := getenv("GITHUB_REPOSITORY"); repository != "" {
		address = cmp.Or(address, cmp.Or(getenv("GITHUB_SERVER_URL"), "https://github.com")+"/"+repository)
	}
	l.site = siteOf(cmp.Or(address, getenv("CI_PROJECT_URL")))
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return l
	}
	defer repo.Close()
	var origin string
	origin, l.branch = repo.Origin(ctx)
	if site := siteOf(origin); l.site == nil && site != nil && hostKind(site) != "" {
		l.site = site
	}
	if l.top = repo.Top(); l.site != nil {
		head, _ := repo.Resolve(ctx, "HEAD")
		l.commit, l.listed, l.edited = cmp.Or(head, l.commit), setOf(repo.Files(ctx, "*")), setOf(editedSince(ctx, repo, head))
	}
	return l
}

// editedSince names files from the top of the repository.
func editedSince(ctx context.Context, repo *git.Repo, commit string) (names []string) {
	was, err := repo.TopTree(ctx, commit)
	if err != nil {
		return nil
	}
	now, _ := files.Disk(repo.Top())
	edits, _ := now.Edits(ctx, was)
	for _, edit := range edits {
		names = append(names, files.Relative(now.Abs("."), edit.Name))
	}
	return names
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// siteOf turns an address that git can clone into the one of the web page, without any credentials. It is nil for a local path.
func siteOf(address string) *url.URL {
	if user, rest, isSCP := strings.Cut(address, "@"); isSCP && !strings.Contains(user, "/") {
		address = "ssh://" + strings.Replace(rest, ":", "/", 1)
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return nil
	}
	site := &url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: strings.TrimSuffix(strings.TrimRight(parsed.Path, "/"), ".git")}
	if site.Scheme != "https" && site.Scheme != "http" {
		site.Scheme, site.Host = "https", parsed.Hostname()
	}
	return site
}

func hostKind(site *url.URL) string {
	for _, kind := range []string{"github", "gitlab", "bitbucket.org"} {
		if strings.Contains(site.Host, kind) && strings.Contains(site.Host, ".") {
			return kind
		}
	}
	return ""
}

// place takes a range whose file is relative to the folder that was reviewed.
func (l *Links) place(at hcl.Range) Place {
	place := Place{File: public.Text(at.Filename), Line: at.Start.Line}
	if place.InRepository = place.File; l == nil || at.Filename == "" {
		return place
	}
	inside, err := filepath.Rel(l.top, filepath.Join(l.dir, filepath.FromSlash(at.Filename)))
	if err != nil || !filepath.IsLocal(inside) || filepath.IsAbs(at.Filename) {
		return place
	}
	inside = filepath.ToSlash(inside)
	place.InRepository = public.Text(inside)
	// The commit does not have the lines of a file that has been edited since. The branch will, once it is pushed.
	version := l.commit
	if l.edited[inside] {
		version = cmp.Or(l.branch, version)
	}
	isInstalled := strings.Contains("/"+inside, "/.terraform/")
	if l.site == nil || version == "" || isInstalled || l.listed != nil && !l.listed[at.Filename] {
		return place
	}
	link, folder, anchor := *l.site, "/blob/", "L%d"
	if hostKind(l.site) == "bitbucket.org" {
		folder, anchor = "/src/", "lines-%d"
	}
	if link.Path += folder + version + "/" + inside; at.Start.Line > 0 {
		link.Fragment = fmt.Sprintf(anchor, at.Start.Line)
	}
	place.URL = public.Text(strings.NewReplacer("(", "%28", ")", "%29", "&", "%26", "<", "%3C", ">", "%3E").Replace(link.String()))
	return place
}
