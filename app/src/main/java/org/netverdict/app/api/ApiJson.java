package org.netverdict.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.netverdict.connectors.incident.IncidentDocuments;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.Incident;
import org.netverdict.routes.web.Reply;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/**
 * Records as the API's JSON: a field for each component that is not null. Incidents and actions are
 * laid out as the commands print them.
 */
public final class ApiJson {
  /** The types that are written as their text. */
  static final Set<Class<?>> TEXTS = Set.of(Address.class, Network.class, Subject.class);

  public static final JsonMapper MAPPER = mapper();

  private ApiJson() {}

  public static Reply reply(int status, Object value) {
    byte[] json = MAPPER.writeValueAsBytes(value);
    return new Reply(status, "application/json; charset=utf-8", json, Map.of());
  }

  public static Reply reply(UserError refusal) {
    int status = refusal instanceof ApiError error ? error.status() : 400;
    return reply(status, Map.of("error", String.valueOf(refusal.getMessage())));
  }

  private static JsonMapper mapper() {
    SimpleModule texts = new SimpleModule();
    TEXTS.forEach(type -> texts.addSerializer(type, ToStringSerializer.instance));
    texts.addSerializer(Incident.class, writing(IncidentDocuments::of));
    texts.addSerializer(Action.class, writing(IncidentDocuments::of));
    return JsonMapper.builder()
        .addModule(texts)
        .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .changeDefaultVisibility(
            visible -> visible.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
        .changeDefaultPropertyInclusion(
            given -> given.withValueInclusion(JsonInclude.Include.NON_ABSENT))
        .build();
  }

  private static <T> ValueSerializer<T> writing(Function<T, Document> layout) {
    return new ValueSerializer<>() {
      @Override
      public void serialize(T value, JsonGenerator json, SerializationContext context) {
        json.writeRawValue(new String(layout.apply(value).toBytes(), UTF_8));
      }
    };
  }
}
