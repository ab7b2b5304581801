package org.netverdict.connectors.state;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.state.StoredAs;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedField;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;

/** Makes Jackson follow {@link StoredAs}. */
final class StoredAsIntrospector extends JacksonAnnotationIntrospector {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable PropertyName findNameForSerialization(MapperConfig<?> config, Annotated member) {
    StoredAs name = member.getAnnotation(StoredAs.class);
    return name == null ? null : PropertyName.construct(name.value());
  }

  @Override
  public @Nullable PropertyName findNameForDeserialization(
      MapperConfig<?> config, Annotated member) {
    return findNameForSerialization(config, member);
  }

  @Override
  public String[] findEnumValues(
      MapperConfig<?> config, AnnotatedClass type, Enum<?>[] constants, String[] names) {
    for (AnnotatedField field : type.fields()) {
      StoredAs name = field.getAnnotation(StoredAs.class);
      for (int i = 0; name != null && i < constants.length; i++) {
        if (constants[i].name().equals(field.getName())) {
          names[i] = name.value();
        }
      }
    }
    return names;
  }
}
