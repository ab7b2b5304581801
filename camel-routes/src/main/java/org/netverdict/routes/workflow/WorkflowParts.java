package org.netverdict.routes.workflow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.netverdict.core.incident.IncidentIndex;
import org.netverdict.core.incident.Label;
import org.netverdict.core.playbook.Playbook;
import org.netverdict.core.workflow.SharedLog;
import org.netverdict.core.workflow.WorkflowState;

/**
 * All that the service's workflow is made of.
 *
 * @param indices by a name that stays the same while the index does
 * @param shared a cluster's log
 * @param responds whether playbooks run here, rather than on another member of a cluster
 * @param labels is given all labels, on the service's thread, whenever one has changed
 */
public record WorkflowParts(
    WorkflowState state,
    List<Playbook> playbooks,
    List<ResponderSettings> responders,
    Map<String, IncidentIndex> indices,
    Optional<SharedLog> shared,
    boolean responds,
    Consumer<List<Label>> labels) {}
