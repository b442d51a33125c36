package explain

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"planwalk/display"
	"planwalk/model"
)

var dataStores = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`_(db_instance|rds_cluster|(docdb|neptune|redshift|elasticache|memorydb|msk)_cluster|replication_group|table|bucket|volume|disk|` +
		`file_system|database|database_instance|flexible_server|(mssql|mysql|postgresql)_server|dataset|(opensearch|elasticsearch)_domain|` +
		`(redis|spanner|bigtable|filestore)_instance|storage_account|storage_container|storage_share|cosmosdb_account|queue|kinesis_stream|` +
		`repository|kms_key|crypto_key|vault|secret|log_group|user_pool|volume_claim(_v1)?)$`)
})

func holdsData(resourceType string) bool {
	return dataStores().MatchString(resourceType) && !strings.HasSuffix(resourceType, "route_table")
}

func (t *tracer) remark(e *Explanation) {
	change := e.Change
	block, name := t.Now.Config.Resource(change.Address.Resource), t.text(change.Address.Block().String())
	if change.Actions.Has(model.Delete) || change.MayReplace {
		if holdsData(change.Address.Type) {
			e.Warnings = append(e.Warnings, name+" holds data, which is lost when it is destroyed.")
		}
		if block != nil && block.PreventDestroy.On && change.Deposed == "" {
			e.Warnings = append(e.Warnings, fmt.Sprintf("prevent_destroy on %s (%s) stops any plan that destroys it.", name, display.Location(block.PreventDestroy.Range)))
		}
	}
	if on, from := t.Graph.CreateFirst(change.Address.Block()); change.Actions.CreatesFirst() && on {
		note := fmt.Sprintf("%s is created first, by its create_before_destroy (%s).", name, display.Location(block.CreateBeforeDestroy.Range))
		if dependent := t.Now.Config.Resource(from); dependent != nil {
			note = fmt.Sprintf("%s is created first: it inherits create_before_destroy from its dependent %s (%s).",
				name, t.text(from.String()), display.Location(dependent.CreateBeforeDestroy.Range))
		}
		e.Notes = append(e.Notes, note)
	}
	var sufficient []string
	for _, cause := range e.Causes {
		if cause.Certain && cause.suffices && cause.Kind != DeferredRead {
			sufficient = append(sufficient, cause.Subject)
		}
	}
	if len(sufficient) > 1 && change.Actions.Replaces() {
		e.Notes = append(e.Notes, fmt.Sprintf("%s each replace %s alone, so undoing one is not enough.", display.List(sufficient, 4), name))
	}
}
