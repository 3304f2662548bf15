"""The `http` connector: any JSON endpoint, through a request template and paths into its response."""

from evalconsole.engine.connectors.mapped.connector import MappedConnector, sample_response
from evalconsole.engine.connectors.mapped.paths import PathChoice, path_choices
from evalconsole.engine.connectors.mapped.reply import MappedReply, read_response

__all__ = ["MappedConnector", "MappedReply", "PathChoice", "path_choices", "read_response", "sample_response"]
