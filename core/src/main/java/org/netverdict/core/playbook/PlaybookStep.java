package org.netverdict.core.playbook;

import java.time.Duration;
import org.netverdict.core.incident.Action;

/**
 * One step of a playbook.
 *
 * @param number its place in the playbook, from 1
 * @param argument a message's template, or the word for the target
 * @param responder empty for a wait
 * @param length how long a block lasts, or a wait
 * @param automatic whether a block needs no approval
 * @param outlasts whether a block stays when its incident ends
 */
public record PlaybookStep(
    String playbook,
    int number,
    Action.Kind kind,
    String argument,
    String responder,
    Duration length,
    boolean automatic,
    boolean outlasts) {}
