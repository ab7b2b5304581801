package org.netverdict.app.setup;

import picocli.CommandLine.Command;

/** Groups the commands that prepare other servers. */
@Command(
    name = "setup",
    description = "Install the index templates in Elasticsearch, or the dashboards in Kibana.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {ElasticsearchCommand.class, KibanaCommand.class},
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict setup elasticsearch --elasticsearch https://es:9200",
      "  netverdict setup kibana --kibana https://kibana:5601"
    })
public final class SetupCommand {}
