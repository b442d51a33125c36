package apply

import (
	"time"

	"planwalk/model"
)

const (
	defaultDuration = 2 * time.Second
	// instant is for what a provider does without calling a service.
	instant = 100 * time.Millisecond
)

func roughFigure(op *Operation) estimate {
	resourceType := op.Change.Address.Type
	if !model.IsCloud(resourceType) || op.Action == model.Forget {
		return estimate{instant, FromTable}
	}
	if figure, known := figures[resourceType]; known {
		switch op.Action {
		case model.Create:
			return estimate{figure.create * time.Second, FromTable}
		case model.Update:
			return estimate{figure.update * time.Second, FromTable}
		case model.Delete:
			return estimate{figure.delete * time.Second, FromTable}
		}
	}
	return estimate{defaultDuration, FromDefault}
}

// figures are seconds, estimated and not measured. They are meant to be right in order of magnitude.
var figures = map[string]struct{ create, update, delete time.Duration }{
	"aws_acm_certificate":               {6, 2, 2},
	"aws_acm_certificate_validation":    {60, 2, 1},
	"aws_autoscaling_group":             {60, 20, 240},
	"aws_cloudfront_distribution":       {300, 240, 240},
	"aws_cloudwatch_log_group":          {1, 1, 1},
	"aws_db_instance":                   {420, 180, 240},
	"aws_db_subnet_group":               {2, 2, 1},
	"aws_dynamodb_table":                {10, 15, 5},
	"aws_ebs_volume":                    {10, 30, 10},
	"aws_ecs_cluster":                   {10, 5, 10},
	"aws_ecs_service":                   {3, 3, 120},
	"aws_efs_file_system":               {6, 2, 4},
	"aws_efs_mount_target":              {85, 2, 20},
	"aws_eip":                           {1, 1, 2},
	"aws_eks_addon":                     {30, 30, 8},
	"aws_eks_cluster":                   {540, 480, 240},
	"aws_eks_node_group":                {150, 480, 240},
	"aws_elasticache_cluster":           {300, 120, 240},
	"aws_elasticache_replication_group": {600, 240, 360},
	"aws_iam_instance_profile":          {6, 2, 1},
	"aws_iam_policy":                    {1, 1, 1},
	"aws_iam_role":                      {1, 1, 1},
	"aws_iam_role_policy_attachment":    {1, 1, 1},
	"aws_instance":                      {30, 45, 45},
	"aws_internet_gateway":              {1, 1, 10},
	"aws_kms_key":                       {10, 8, 1},
	"aws_lambda_function":               {15, 8, 1},
	"aws_launch_template":               {6, 2, 1},
	"aws_lb":                            {180, 5, 5},
	"aws_lb_listener":                   {1, 1, 1},
	"aws_lb_target_group":               {2, 1, 1},
	"aws_msk_cluster":                   {1800, 1200, 240},
	"aws_nat_gateway":                   {100, 2, 60},
	"aws_opensearch_domain":             {1200, 1200, 720},
	"aws_rds_cluster":                   {90, 60, 150},
	"aws_rds_cluster_instance":          {420, 180, 480},
	"aws_route":                         {1, 1, 1},
	"aws_route53_record":                {40, 40, 40},
	"aws_route53_zone":                  {45, 2, 35},
	"aws_route_table":                   {1, 1, 1},
	"aws_route_table_association":       {1, 1, 1},
	"aws_s3_bucket":                     {3, 2, 1},
	"aws_security_group":                {3, 2, 2},
	"aws_security_group_rule":           {1, 1, 1},
	"aws_sns_topic":                     {1, 1, 1},
	"aws_sqs_queue":                     {25, 25, 45},
	"aws_subnet":                        {2, 2, 1},
	"aws_vpc":                           {10, 5, 1},
	"aws_vpc_endpoint":                  {60, 30, 120},
	"aws_vpn_gateway":                   {45, 2, 30},

	"azurerm_api_management":               {2400, 900, 600},
	"azurerm_application_gateway":          {600, 300, 240},
	"azurerm_bastion_host":                 {600, 300, 480},
	"azurerm_container_registry":           {25, 15, 15},
	"azurerm_cosmosdb_account":             {240, 180, 480},
	"azurerm_firewall":                     {540, 240, 420},
	"azurerm_key_vault":                    {160, 10, 600},
	"azurerm_kubernetes_cluster":           {300, 240, 240},
	"azurerm_kubernetes_cluster_node_pool": {240, 240, 120},
	"azurerm_linux_virtual_machine":        {50, 60, 60},
	"azurerm_linux_web_app":                {50, 30, 15},
	"azurerm_mssql_database":               {120, 60, 15},
	"azurerm_mssql_server":                 {90, 30, 15},
	"azurerm_network_interface":            {5, 5, 12},
	"azurerm_network_security_group":       {4, 4, 10},
	"azurerm_postgresql_flexible_server":   {330, 120, 60},
	"azurerm_public_ip":                    {5, 4, 10},
	"azurerm_redis_cache":                  {1200, 300, 240},
	"azurerm_resource_group":               {10, 2, 20},
	"azurerm_role_assignment":              {25, 25, 3},
	"azurerm_service_plan":                 {12, 10, 6},
	"azurerm_storage_account":              {60, 15, 8},
	"azurerm_subnet":                       {6, 6, 10},
	"azurerm_virtual_network":              {6, 6, 12},
	"azurerm_virtual_network_gateway":      {1800, 900, 720},
	"azurerm_windows_virtual_machine":      {120, 90, 90},

	"google_bigquery_dataset":               {1, 1, 1},
	"google_cloud_run_v2_service":           {30, 30, 10},
	"google_cloudfunctions2_function":       {90, 75, 20},
	"google_composer_environment":           {1500, 900, 480},
	"google_compute_address":                {8, 5, 10},
	"google_compute_disk":                   {12, 12, 10},
	"google_compute_firewall":               {12, 12, 12},
	"google_compute_instance":               {20, 45, 60},
	"google_compute_instance_group_manager": {25, 20, 90},
	"google_compute_instance_template":      {8, 2, 12},
	"google_compute_network":                {25, 15, 30},
	"google_compute_router":                 {12, 12, 12},
	"google_compute_router_nat":             {15, 15, 15},
	"google_compute_subnetwork":             {18, 15, 18},
	"google_container_cluster":              {480, 300, 270},
	"google_container_node_pool":            {90, 300, 240},
	"google_dns_record_set":                 {4, 4, 4},
	"google_project":                        {150, 10, 4},
	"google_project_iam_member":             {8, 8, 8},
	"google_project_service":                {22, 2, 15},
	"google_pubsub_topic":                   {4, 3, 2},
	"google_redis_instance":                 {300, 180, 150},
	"google_service_account":                {12, 5, 1},
	"google_service_networking_connection":  {50, 40, 40},
	"google_sql_database_instance":          {600, 240, 120},
	"google_storage_bucket":                 {2, 1, 2},
}
