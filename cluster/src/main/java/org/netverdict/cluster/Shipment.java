package org.netverdict.cluster;

import java.util.List;

/** The parcels of one checkpoint. */
record Shipment(List<Parcel> parcels) {
  /** One message for one partition. */
  @SuppressWarnings("ArrayRecordComponent") // Only ever stored and sent.
  record Parcel(int partition, byte[] message) {}
}
