
# config/lobby.yml: resource-pack
'{letters}This pack shows the keys and prizes of this server.': '{letters}Este paquete muestra las llaves y los premios de este servidor.'
