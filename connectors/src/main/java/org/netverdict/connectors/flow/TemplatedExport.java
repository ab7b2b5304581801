package org.netverdict.connectors.flow;

import static org.netverdict.connectors.flow.BigEndian.i32;
import static org.netverdict.connectors.flow.BigEndian.u16;
import static org.netverdict.connectors.flow.BigEndian.u32;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.flow.Exporter.DataSet;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/** NetFlow v9 and IPFIX: walks a datagram's sets, and matches data with templates. */
final class TemplatedExport {
  private static final int FIRST_DATA_ID = 256;

  /** A data set and the template that was in force where it stood, if any was. */
  private record Pending(DataSet set, @Nullable Template template) {}

  private final Exporters exporters;
  private final ExporterGaps gaps;
  private final FlowRecords records = new FlowRecords();
  private Exporters.Key key = new Exporters.Key("", 0, 0);
  private boolean changed;
  private boolean newTemplate;

  TemplatedExport(Exporters exporters) {
    this.exporters = exporters;
    this.gaps = new ExporterGaps(exporters.reading());
  }

  void decode(Datagram datagram, Consumer<FlowBatch> batches) {
    byte[] data = datagram.data();
    boolean ipfix = u16(data, datagram.start()) == 10;
    datagram.require(ipfix ? 16 : 20, "the header");
    Exporters.Name name = exporters.nameOf(datagram.sender());
    key =
        new Exporters.Key(
            name.text(), ipfix ? 10 : 9, i32(data, datagram.start() + (ipfix ? 12 : 16)));
    Exporter exporter = exporters.get(key);
    changed = false;
    newTemplate = false;
    List<Pending> pending = new ArrayList<>();
    List<Damage> damages = new ArrayList<>();
    walk(datagram, ipfix, exporter, pending, damages);
    if (newTemplate && !exporter.waiting.isEmpty()) {
      pending.addAll(0, exporter.release().stream().map(set -> new Pending(set, null)).toList());
    }
    // Options first: they may hold the sampling rate of the flows beside them.
    decodeData(pending, true, exporter, name, batches, damages);
    decodeData(pending, false, exporter, name, batches, damages);
    if (changed) {
      exporters.changed(key, exporter);
    }
    if (!damages.isEmpty()) {
      throw damages.get(0);
    }
  }

  private void walk(
      Datagram datagram,
      boolean ipfix,
      Exporter exporter,
      List<Pending> pending,
      List<Damage> damages) {
    byte[] data = datagram.data();
    int start = datagram.start();
    int end = ipfix ? Math.min(datagram.end(), start + u16(data, start + 2)) : datagram.end();
    // A set header of zeros is the fill after the last set.
    for (int at = start + (ipfix ? 16 : 20);
        at + 4 <= end && i32(data, at) != 0;
        at += u16(data, at + 2)) {
      int id = u16(data, at);
      int length = u16(data, at + 2);
      if (length < 4 || at + length > end) {
        damages.add(
            new Damage(
                "set " + id + " claims " + length + " bytes, and " + (end - at) + " are left"));
        return;
      }
      int kind = id - (ipfix ? 2 : 0);
      if (kind == 0 || kind == 1) {
        try {
          TemplateSet.read(
              ByteBuffer.wrap(data, at + 4, length - 4),
              ipfix,
              kind == 1,
              (templateId, template) -> define(exporter, templateId, template));
        } catch (Damage e) {
          damages.add(e);
        }
      } else if (id >= FIRST_DATA_ID) {
        DataSet set = new DataSet();
        set.templateId = id;
        set.exportSecond = u32(data, start + (ipfix ? 4 : 8));
        set.uptime = ipfix ? -1 : u32(data, start + 4);
        set.data = data;
        set.start = at + 4;
        set.end = at + length;
        pending.add(new Pending(set, exporter.templates.get(id)));
      }
    }
  }

  private void define(Exporter exporter, int id, Template template) {
    Template known = exporter.templates.get(id);
    if (known == null || !known.sameAs(template)) {
      exporters.requireRoom(template.weight());
      exporter.templates.put(id, template);
      exporter.sampling.samplersInFlows |=
          !template.options && template.layout().has(Element.SAMPLER);
      changed = true;
      newTemplate = true;
    }
  }

  private void decodeData(
      List<Pending> pending,
      boolean options,
      Exporter exporter,
      Exporters.Name name,
      Consumer<FlowBatch> batches,
      List<Damage> damages) {
    for (Pending item : pending) {
      DataSet set = item.set();
      Template template =
          item.template() != null ? item.template() : exporter.templates.get(set.templateId);
      if (template == null) {
        if (!options) {
          exporters.hold(exporter, set);
          changed = true;
        }
      } else if (template.options == options) {
        try {
          decodeSet(set, template, exporter, name, batches);
        } catch (Damage e) {
          damages.add(e);
        }
      }
    }
  }

  private void decodeSet(
      DataSet set,
      Template template,
      Exporter exporter,
      Exporters.Name name,
      Consumer<FlowBatch> batches) {
    Layout layout = template.layout();
    int room = template.options ? 0 : Math.min(64, (set.end - set.start) / layout.shortest());
    FlowBatch batch = new FlowBatch(Instant.ofEpochSecond(set.exportSecond), name.text(), room);
    Sampling system = key.version() == 9 ? exporters.systemSampling(key) : null;
    try {
      for (int at = set.start; set.end - at >= layout.shortest(); ) {
        at = layout.moveTo(set.data, at, set.end);
        if (template.options) {
          learn(layout, exporter);
        } else {
          Flow flow = records.read(layout, set, exporter, system, name);
          gaps.check(flow, name.text());
          batch.add(flow);
        }
      }
    } finally {
      layout.release();
      batches.accept(batch);
    }
  }

  private void learn(Layout options, Exporter exporter) {
    exporters.reading().skip("options record", 1);
    if (Sampling.stated(options) > 0) {
      exporters.requireRoom(96);
      exporter.sampling.learn(options);
      changed = true;
      if (options.has(Element.SYSTEM_SCOPE)) {
        Exporter system = exporters.get(key.system());
        // The flows of other domains may be unsampled, unless they name the sampler.
        system.sampling.samplersInFlows = true;
        system.sampling.learn(options);
        exporters.changed(key.system(), system);
      }
    }
    if (options.get(Element.BOOT_MILLIS) > 0) {
      exporter.bootMillis = options.get(Element.BOOT_MILLIS);
      changed = true;
    }
  }
}
