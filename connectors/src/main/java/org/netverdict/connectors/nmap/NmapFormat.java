package org.netverdict.connectors.nmap;

import java.io.InputStream;
import java.util.Optional;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.DecodingReader;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The XML of Nmap and masscan, and the per-probe text of Nmap's packet trace and of Nping. */
public final class NmapFormat implements Format {
  @Override
  public String name() {
    return "nmap";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    return Bytes.marks(head).contains("<nmaprun") ? 90 : 0;
  }

  /** A run's hosts are dated by its end, so only whole files make sense. */
  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.empty();
  }

  @Override
  public EventReader reader(InputStream in, Source source) {
    return new DecodingReader(in, new NmapXml(source), source);
  }
}
