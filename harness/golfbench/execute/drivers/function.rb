# Load a Ruby entry once, and call its function for each request.
require "json"

# Made here, outside the driver's own scope, so that the entry sees none of its variables.
GOLF_SCOPE = binding

lambda do
  path, name = ARGV.shift(2)
  requests, replies = IO.for_fd(3, encoding: "UTF-8"), STDOUT.dup
  described = lambda do |error|
    ["#{error.class}: #{error.message}", *error.backtrace&.grep(/entry\.rb/)&.first(20), ""].join("\n").scrub[0, 8000]
  end

  reply = lambda do |kind, value|
    convert = lambda do |item|
      case item
      when String, Integer, Float, true, false, nil then item
      when Symbol then item.to_s
      when Array then item.map(&convert)
      when Hash then item.transform_values(&convert)
      when Enumerator, Range
        kind = "loose" if kind == "value"
        item.to_a.map(&convert)
      else raise JSON::GeneratorError, "it holds a value of class #{item.class}"
      end
    end
    text = JSON.generate([convert.call(value)], max_nesting: false)[1...-1]
    STDOUT.flush
    replies.write(%(\0\1\2["#{kind}",#{text}]\n))
    replies.flush
  rescue JSON::JSONError, SystemStackError => error
    reply.call("odd", error.message.scrub)
  end

  # The function with this name, or else the script's own value, or else the one that it defines last.
  find = lambda do
    value = GOLF_SCOPE.eval(File.read(path), path)
    look_up = lambda do |key|
      next GOLF_SCOPE.local_variable_get(key) if GOLF_SCOPE.local_variables.include?(key)
      next Object.const_get(key) if key.match?(/\A[A-Z]/) && Object.const_defined?(key)
      GOLF_SCOPE.receiver.method(key) if GOLF_SCOPE.receiver.respond_to?(key, true)
    end
    own = [value.is_a?(Symbol) ? look_up.call(value) : value, *GOLF_SCOPE.local_variables.map(&look_up)]
    found = (name.empty? ? own : [look_up.call(name.to_sym)]).find { |item| item.respond_to?(:call) }
    found or raise name.empty? ? "the entry defines no function" : "the entry does not define the function #{name}"
  end

  begin
    entry = find.call
  rescue Exception => error
    requests.each_line("\n") { reply.call("unusable", described.call(error)) }
    next
  end
  reply.call("loaded", nil)
  requests.each_line("\n") do |line|
    values = JSON.parse(line, max_nesting: false)
    result = entry.call(*values)
    next reply.call("value", result) unless result.nil?
    is_changed = values[0].is_a?(Array) || values[0] != JSON.parse(line, max_nesting: false)[0]
    reply.call("none", is_changed ? values[0] : nil)
  rescue Exception => error
    reply.call("crash", described.call(error))
  end
end.call
exit!(0)
