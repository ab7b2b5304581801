"""Builds Kibana saved objects, in the layout that Kibana 8.14 exports."""

import json
from dataclasses import dataclass, replace

VERDICTS = "netverdict-verdicts"
SERIES = "netverdict-series"
INCIDENTS = "netverdict-incidents"
GRID_WIDTH = 48


@dataclass
class Panel:
    title: str
    width: int
    height: int
    data_view: str
    query: str
    layers: dict  # Each layer's columns by id, buckets first.
    kind: str
    visualization: dict


def kql(query):
    return {"language": "kuery", "query": query}


def _column(label, operation, field, data_type, scale, bucketed=False, **params):
    return {"label": label, "customLabel": True, "operationType": operation, "sourceField": field,
            "dataType": data_type, "scale": scale, "isBucketed": bucketed, "params": params}


def over_time(interval="auto"):
    return _column("Time", "date_histogram", "@timestamp", "date", "interval", True,
                   interval=interval, includeEmptyRows=True, dropPartials=False)


def top(label, field, size, by):
    """The values of a field that rank highest in the column whose id is `by`."""
    return _column(label, "terms", field, "string", "ordinal", True, size=size,
                   orderBy={"type": "column", "columnId": by}, orderDirection="desc",
                   otherBucket=False, missingBucket=False, parentFormat={"id": "terms"})


def count(label):
    return _column(label, "count", "___records___", "number", "ratio", emptyAsNull=True)


def distinct(label, field):
    return _column(label, "unique_count", field, "number", "ratio", emptyAsNull=True)


def highest(label, field):
    return _column(label, "max", field, "number", "ratio", emptyAsNull=False)


def last_time(label):
    return _column(label, "max", "@timestamp", "date", "ratio", emptyAsNull=False)


def latest(label, field, data_type="string"):
    # showArrayValues makes Lens use top_hits, which every Elasticsearch has, and not top_metrics.
    column = _column(label, "last_value", field, data_type, "ordinal" if data_type == "string" else "ratio",
                     sortField="@timestamp", showArrayValues=True)
    return only(f"{field}:*", column)


def only(query, metric):
    return {**metric, "filter": kql(query)}


def number(title, query, metric):
    layout = {"layerId": "main", "layerType": "data", "metricAccessor": "value"}
    metric = {**metric, "params": {**metric["params"], "emptyAsNull": False}}
    return Panel(title, 12, 5, VERDICTS, query, {"main": {"value": metric}}, "lnsMetric", layout)


def of_incidents(panel: Panel) -> Panel:
    return replace(panel, data_view=INCIDENTS)


def table(title, query, width=GRID_WIDTH, hide=(), sort=None, **columns):
    wide = {"message", "advice"}
    layout = {
        "layerId": "main", "layerType": "data", "rowHeight": "auto", "paging": {"enabled": True, "size": 20},
        "columns": [{"columnId": name, "isTransposed": False, "hidden": name in hide,
                     **({} if name in wide or not wide & set(columns) else {"width": 130})} for name in columns],
    }
    if sort:
        layout["sorting"] = {"columnId": sort, "direction": "desc"}
    return Panel(title, width, 16, VERDICTS, query, {"main": columns}, "lnsDatatable", layout)


def chart(title, query, width=GRID_WIDTH, data_view=VERDICTS, colour=None, **layers):
    """Each keyword is a series type, and holds the columns `x`, optionally `split`, and the metrics."""
    drawn = []
    for series_type, columns in layers.items():
        metrics = [f"{series_type}-{name}" for name, column in columns.items() if not column["isBucketed"]]
        layer = {"layerId": series_type, "layerType": "data", "seriesType": series_type,
                 "xAccessor": f"{series_type}-x", "accessors": metrics}
        if "split" in columns:
            layer["splitAccessor"] = f"{series_type}-split"
        elif colour:
            layer["yConfig"] = [{"forAccessor": metrics[0], "color": colour}]
        drawn.append(layer)
    layout = {"legend": {"isVisible": True, "position": "right"}, "preferredSeriesType": next(iter(layers)),
              "valueLabels": "hide", "fittingFunction": "None", "layers": drawn,
              "axisTitlesVisibilitySettings": {"x": False, "yLeft": False, "yRight": False}}
    named = {layer: _prefixed(layer, columns) for layer, columns in layers.items()}
    return Panel(title, width, 13, data_view, query, named, "lnsXY", layout)


def _prefixed(layer, columns):
    """Makes column ids unique among a chart's layers."""
    renamed = {f"{layer}-{name}": json.loads(json.dumps(column)) for name, column in columns.items()}
    for column in renamed.values():
        if order := column["params"].get("orderBy"):
            order["columnId"] = f"{layer}-{order['columnId']}"
    return renamed


def _reference(name, data_view):
    return {"type": "index-pattern", "id": data_view, "name": name}


def _lens(panel):
    layers = {layer: {"columns": columns, "columnOrder": list(columns), "incompleteColumns": {}}
              for layer, columns in panel.layers.items()}
    return {
        "title": panel.title, "type": "lens", "visualizationType": panel.kind,
        "references": [_reference(f"indexpattern-datasource-layer-{layer}", panel.data_view) for layer in layers],
        "state": {"datasourceStates": {"formBased": {"layers": layers}}, "visualization": panel.visualization,
                  "query": kql(panel.query), "filters": [], "internalReferences": [], "adHocDataViews": {}},
    }


def _saved(kind, identifier, migration, attributes, references=()):
    return {"type": kind, "id": identifier, "coreMigrationVersion": "8.8.0", "typeMigrationVersion": migration,
            "attributes": attributes, "references": list(references)}


def data_view(family, name):
    attributes = {"title": f"{family}-*", "name": name, "timeFieldName": "@timestamp", "allowNoIndex": True}
    if family == INCIDENTS:
        # With no time field, what is open shows whatever period is picked.
        attributes = {"title": f"{family}*", "name": name, "allowNoIndex": True}
    return _saved("index-pattern", family, "8.0.0", attributes)


def dashboard(name, title, description, filters, *panels):
    """Lays the panels out from left to right, under a drop-down list for each of `filters`."""
    placed, controls, references = [], {}, []
    x = y = bottom = 0
    for position, panel in enumerate(panels):
        if x + panel.width > GRID_WIDTH:
            x, y = 0, bottom
        index, lens = f"{name}-{position}", _lens(panel)
        placed.append({
            "type": "lens", "panelIndex": index, "title": panel.title,
            "gridData": {"x": x, "y": y, "w": panel.width, "h": panel.height, "i": index},
            "embeddableConfig": {"attributes": lens, "enhancements": {}, "hidePanelTitles": panel.kind == "lnsMetric"},
        })
        references += [_reference(f"{index}:{inner['name']}", inner["id"]) for inner in lens["references"]]
        x, bottom = x + panel.width, max(bottom, y + panel.height)
    for order, (label, field) in enumerate(filters.items()):
        control = f"{name}-filter-{order}"
        controls[control] = {"type": "optionsListControl", "order": order, "width": "medium", "grow": True,
                             "explicitInput": {"id": control, "fieldName": field, "title": label, "enhancements": {}}}
        references.append(_reference(f"controlGroup_{control}:optionsListDataView", VERDICTS))
    heeded = dict.fromkeys(["ignoreFilters", "ignoreQuery", "ignoreTimerange", "ignoreValidations"], False)
    attributes = {
        "title": f"[netverdict] {title}", "description": description,
        "timeRestore": True, "timeFrom": "now-7d", "timeTo": "now",
        "panelsJSON": json.dumps(placed),
        "optionsJSON": json.dumps({"useMargins": True, "hidePanelTitles": False, "syncColors": True,
                                   "syncCursor": True, "syncTooltips": False}),
        "controlGroupInput": {"chainingSystem": "HIERARCHICAL", "controlStyle": "oneLine",
                              "ignoreParentSettingsJSON": json.dumps(heeded), "panelsJSON": json.dumps(controls)},
        "kibanaSavedObjectMeta": {"searchSourceJSON": json.dumps({"query": kql(""), "filter": []})},
    }
    return _saved("dashboard", f"netverdict-{name}", "10.2.0", attributes, references)
