package org.netverdict.connectors.flow;

import java.util.HashMap;
import java.util.Map;

/** The sampling rates that one exporter has announced in options records. */
final class Sampling {
  private static final int MOST_RATES = 4096;

  final Map<Long, Long> bySampler = new HashMap<>();
  final Map<Long, Long> byInterface = new HashMap<>();
  final Map<Long, Long> byTemplate = new HashMap<>();

  /** The last rate announced without a sampler or template, or 0. */
  long general;

  /**
   * Whether any flow template carries a sampler's id, so that records without one are unsampled.
   */
  boolean samplersInFlows;

  /** Returns the rate that a record itself states, or 0. */
  static long stated(Layout record) {
    long interval = record.get(Element.PACKET_INTERVAL);
    if (interval > 0) {
      // Some exporters put the rate itself here, with no space beside it.
      return record.has(Element.PACKET_SPACE)
          ? Math.round(1 + record.get(Element.PACKET_SPACE) / (double) interval)
          : interval;
    }
    if (record.get(Element.SAMPLE_SIZE) > 0 && record.has(Element.POPULATION)) {
      return Math.round(record.get(Element.POPULATION) / (double) record.get(Element.SAMPLE_SIZE));
    }
    return Math.max(
        0, Math.max(record.get(Element.SAMPLER_INTERVAL), record.get(Element.SAMPLING_INTERVAL)));
  }

  void learn(Layout options) {
    long rate = stated(options);
    if (rate == 0) {
      return;
    }
    if (options.has(Element.SAMPLER)) {
      put(bySampler, options.get(Element.SAMPLER), rate);
    } else if (options.has(Element.TEMPLATE)) {
      put(byTemplate, options.get(Element.TEMPLATE), rate);
    } else {
      general = rate;
      if (options.has(Element.INTERFACE)) {
        put(byInterface, options.get(Element.INTERFACE), rate);
      }
    }
  }

  /** Returns the rate of a flow record, or 0 if none is known. */
  long of(Layout record, int templateId) {
    long own = stated(record);
    if (own > 0) {
      return own;
    }
    if (!bySampler.isEmpty() && record.has(Element.SAMPLER)) {
      return bySampler.getOrDefault(record.get(Element.SAMPLER), general);
    }
    if (bySampler.size() == 1 && general == 0 && !samplersInFlows) {
      return bySampler.values().iterator().next();
    }
    long wide =
        byTemplate.isEmpty() ? general : byTemplate.getOrDefault((long) templateId, general);
    return byInterface.isEmpty()
        ? wide
        : byInterface.getOrDefault(record.get(Element.INTERFACE), wide);
  }

  void copyFrom(Sampling other) {
    bySampler.putAll(other.bySampler);
    byInterface.putAll(other.byInterface);
    byTemplate.putAll(other.byTemplate);
    general = other.general;
    samplersInFlows = other.samplersInFlows;
  }

  int weight() {
    return 96 * (bySampler.size() + byInterface.size() + byTemplate.size());
  }

  private static void put(Map<Long, Long> rates, long key, long rate) {
    if (rates.size() >= MOST_RATES && !rates.containsKey(key)) {
      throw new Damage("the exporter announces more than " + MOST_RATES + " sampling rates");
    }
    rates.put(key, rate);
  }
}
