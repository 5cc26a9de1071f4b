
pack:
  declined: 'Este servidor necesita su paquete de recursos.<nl>En la lista de servidores, elige Editar y activa los paquetes de recursos.'
  failed: '%prefix%{warning}El paquete de recursos no se cargó y algunos objetos pueden verse distintos. Vuelve a entrar para reintentarlo.'
